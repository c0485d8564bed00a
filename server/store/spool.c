/* A file is one line of JSON, and then the replay's inputs as they are. */
#include "server/store/spool.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "server/base/log.h"

#define HEADING "{sb ss sI ss ss ss sI sI sI sI}"

typedef struct {
    char text[PATH_MAX + TICKET_MAX + 2];
} Path;

static Path path_in(const char *folder, const char *name)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%.*s", folder, TICKET_MAX, name);
    return path;
}

/* Closes the descriptor. */
static bool write_entry(const Spool *spool, int descriptor, const Entry *entry)
{
    FILE *file = fdopen(descriptor, "w");
    if (!file) {
        close(descriptor);
        return false;
    }
    const Replay *replay = entry->replay;
    json_t *heading = json_pack(
        HEADING, "store_is_named", spool->store_is_named, "key", entry->key, "played_at",
        (json_int_t)entry->played_at, "game", replay->game, "nickname", replay->nickname, "seed",
        replay->seed.text, "score", (json_int_t)replay->score, "rules", (json_int_t)replay->rules,
        "ticks", (json_int_t)replay->ticks, "input_size", (json_int_t)replay->input_size);
    bool ok = json_dumpf(heading, file, 0) == 0 && fputc('\n', file) != EOF &&
              fwrite(replay->inputs, 1, replay->input_size, file) == replay->input_size &&
              fflush(file) == 0 && fsync(descriptor) == 0;
    json_decref(heading);
    return fclose(file) == 0 && ok;
}

static bool sync_folder(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return false;
    bool ok = fsync(descriptor) == 0;
    close(descriptor);
    return ok;
}

bool spool_write(const Spool *spool, const Entry *entry, Error *error)
{
    const char *folder = spool->folder;
    Path draft = path_in(folder, ".draft-XXXXXX"), path = path_in(folder, entry->ticket);
    bool has_folder =
        mkdir(folder, S_IRWXU) == 0 ? sync_folder(path_in(folder, "..").text) : errno == EEXIST;
    int descriptor = has_folder ? mkostemp(draft.text, O_CLOEXEC) : -1;
    if (descriptor >= 0 && write_entry(spool, descriptor, entry) &&
        rename(draft.text, path.text) == 0 && sync_folder(folder))
        return true;
    error_set(error, "%.300s: %s", folder, strerror(errno));
    if (descriptor >= 0) unlink(draft.text);
    return false;
}

void spool_remove(const Spool *spool, const Entry *entry)
{
    Path path = path_in(spool->folder, entry->ticket);
    unlink(path.text);
}

static bool is_within(json_int_t number, json_int_t most)
{
    return number >= 0 && number <= most;
}

static bool is_hexadecimal(const char *text)
{
    return !text[strspn(text, "0123456789abcdef")];
}

/* Fills all but the ticket and the inputs. The caller frees the replay, even after a failure. */
static bool read_heading(json_t *heading, Entry *entry, int *store_is_named)
{
    const char *key, *game, *nickname, *seed;
    json_int_t played_at, score, rules, ticks, input_size;
    if (json_unpack(heading, HEADING, "store_is_named", store_is_named, "key", &key, "played_at",
                    &played_at, "game", &game, "nickname", &nickname, "seed", &seed, "score",
                    &score, "rules", &rules, "ticks", &ticks, "input_size", &input_size) != 0 ||
        !is_hexadecimal(key) || !game[0] || played_at < 0 || !is_within(score, UINT32_MAX) ||
        !is_within(rules, UINT32_MAX) || !is_within(ticks, UINT32_MAX) ||
        !is_within(input_size, REPLAY_INPUTS_MAX))
        return false;
    Replay *replay = entry->replay = replay_create((uint32_t)input_size);
    if (!replay) return false;
    entry->played_at = played_at;
    text_copy_printable(entry->key, sizeof entry->key, key, strlen(key));
    text_copy_printable(replay->game, sizeof replay->game, game, strlen(game));
    text_copy_printable(replay->nickname, sizeof replay->nickname, nickname, strlen(nickname));
    replay->score = (uint32_t)score;
    replay->rules = (uint32_t)rules;
    replay->ticks = (uint32_t)ticks;
    replay->finished = true;
    return !seed[0] || seed_parse(&replay->seed, seed, &(Error){""});
}

static bool read_entry(FILE *file, Entry *entry, int *store_is_named)
{
    json_t *heading = json_loadf(file, JSON_DISABLE_EOF_CHECK, nullptr);
    bool ok = read_heading(heading, entry, store_is_named) && fgetc(file) == '\n';
    json_decref(heading);
    if (!ok) return false;
    size_t size = entry->replay->input_size;
    return fread(entry->replay->inputs, 1, size, file) == size && fgetc(file) == EOF;
}

/* Returns nullptr, or why the file is of no use. The caller frees the replay in either case. */
static const char *read_file(const Spool *spool, const char *path, Entry *entry)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) return "it is no plain file";
    FILE *file = fopen(path, "re");
    if (!file) return strerror(errno);
    int store_is_named = 0;
    bool is_whole = read_entry(file, entry, &store_is_named);
    fclose(file);
    if (!is_whole) return "it is damaged";
    return store_is_named && !spool->store_is_named ? "it needs a store named by --store" : nullptr;
}

static void visit_file(const Spool *spool, const char *name, SpoolVisitor *visitor, void *owner)
{
    Path path = path_in(spool->folder, name);
    Entry entry = {};
    memcpy(entry.ticket, name, TICKET_MAX);
    const char *fault = read_file(spool, path.text, &entry);
    if (!fault) {
        visitor(owner, entry);
        return;
    }
    log_event(LOG_LEVEL_ERROR, "leaving the waiting score in %s: %s", path.text, fault);
    free(entry.replay);
}

static int is_ticket(const struct dirent *file)
{
    return strlen(file->d_name) == TICKET_MAX && is_hexadecimal(file->d_name);
}

void spool_read(const Spool *spool, SpoolVisitor *visitor, void *owner)
{
    struct dirent **files = nullptr;
    int count = scandir(spool->folder, &files, is_ticket, alphasort);
    if (count < 0 && errno != ENOENT)
        log_event(LOG_LEVEL_ERROR, "cannot look for waiting scores in %s: %s", spool->folder,
                  strerror(errno));
    for (int i = 0; i < count; i++) {
        visit_file(spool, files[i]->d_name, visitor, owner);
        free(files[i]);
    }
    free((void *)files);
}
