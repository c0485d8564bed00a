/* A file is one line of JSON, and then the replay's inputs as they are. */
#include "server/store/spool.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "server/base/log.h"

#define HEADING "{ss sI ss ss ss sI sI sI sI}"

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
static bool write_entry(int descriptor, const Entry *entry)
{
    FILE *file = fdopen(descriptor, "w");
    if (!file) {
        close(descriptor);
        return false;
    }
    const Replay *replay = entry->replay;
    json_t *heading =
        json_pack(HEADING, "key", entry->key, "played_at", (json_int_t)entry->played_at, "game",
                  replay->game, "nickname", replay->nickname, "seed", replay->seed.text, "score",
                  (json_int_t)replay->score, "rules", (json_int_t)replay->rules, "ticks",
                  (json_int_t)replay->ticks, "input_size", (json_int_t)replay->input_size);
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

bool spool_write(const char *folder, const Entry *entry, Error *error)
{
    Path draft = path_in(folder, ".draft-XXXXXX"), path = path_in(folder, entry->ticket);
    bool has_folder = mkdir(folder, S_IRWXU) == 0 || errno == EEXIST;
    int descriptor = has_folder ? mkostemp(draft.text, O_CLOEXEC) : -1;
    if (descriptor >= 0 && write_entry(descriptor, entry) && rename(draft.text, path.text) == 0 &&
        sync_folder(folder))
        return true;
    error_set(error, "%.300s: %s", folder, strerror(errno));
    if (descriptor >= 0) unlink(draft.text);
    return false;
}

void spool_remove(const char *folder, const Entry *entry)
{
    Path path = path_in(folder, entry->ticket);
    unlink(path.text);
}

/* Fills all but the ticket and the inputs. The caller frees the replay, even after a failure. */
static bool read_heading(json_t *heading, Entry *entry)
{
    const char *key, *game, *nickname, *seed;
    json_int_t played_at, score, rules, ticks, input_size;
    if (json_unpack(heading, HEADING, "key", &key, "played_at", &played_at, "game", &game,
                    "nickname", &nickname, "seed", &seed, "score", &score, "rules", &rules, "ticks",
                    &ticks, "input_size", &input_size) != 0 ||
        input_size < 0 || input_size > REPLAY_INPUTS_MAX)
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

static bool read_entry(FILE *file, Entry *entry)
{
    json_t *heading = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL);
    bool ok = read_heading(heading, entry) && fgetc(file) == '\n' &&
              fread(entry->replay->inputs, 1, entry->replay->input_size, file) ==
                  entry->replay->input_size;
    json_decref(heading);
    return ok;
}

static void read_file(const char *folder, const char *name, SpoolVisitor *visitor, void *owner)
{
    Path path = path_in(folder, name);
    Entry entry = {0};
    memcpy(entry.ticket, name, TICKET_MAX);
    FILE *file = fopen(path.text, "re");
    if (file && read_entry(file, &entry)) {
        visitor(owner, entry);
    } else {
        log_event(LOG_LEVEL_ERROR, "cannot read the waiting score in %s: %s", path.text,
                  file ? "it is damaged, and is left as it is" : strerror(errno));
        free(entry.replay);
    }
    if (file) fclose(file);
}

static int is_ticket(const struct dirent *file)
{
    return strlen(file->d_name) == TICKET_MAX &&
           strspn(file->d_name, "0123456789abcdef") == TICKET_MAX;
}

void spool_read(const char *folder, SpoolVisitor *visitor, void *owner)
{
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_ticket, alphasort);
    if (count < 0 && errno != ENOENT)
        log_event(LOG_LEVEL_ERROR, "cannot look for waiting scores in %s: %s", folder,
                  strerror(errno));
    for (int i = 0; i < count; i++) {
        read_file(folder, files[i]->d_name, visitor, owner);
        free(files[i]);
    }
    free((void *)files);
}
