#include "server/cli/scores_export.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "server/media/output.h"

/* The runs are written one by one between these, so that a full store needs little memory. */
#define OPENING "{\"format\": 1, \"runs\": ["
#define CLOSING "\n]}\n"

typedef struct {
    Output output;
    int64_t count;
    bool ok;
    Error *error;
} Export;

static json_t *inputs_in_hex(const Replay *replay)
{
    static const char DIGITS[] = "0123456789abcdef";
    char text[2 * REPLAY_INPUTS_MAX];
    for (uint32_t i = 0; i < replay->input_size; i++) {
        text[2 * i] = DIGITS[replay->inputs[i] >> 4];
        text[2 * i + 1] = DIGITS[replay->inputs[i] & 0xF];
    }
    return json_stringn_nocheck(text, 2 * (size_t)replay->input_size);
}

static json_t *describe(const StoredRun *run)
{
    const Replay *replay = run->replay;
    return json_pack("{sI ss ss sb sI ss ss sI sI so}", "id", (json_int_t)run->id, "game",
                     replay->game, "nickname", replay->nickname, "signed_in", run->signed_in,
                     "score", (json_int_t)replay->score, "seed", replay->seed.text, "saved",
                     run->saved, "rules", (json_int_t)replay->rules, "ticks",
                     (json_int_t)replay->ticks, "inputs", inputs_in_hex(replay));
}

static bool write_text(Export *export, const char *text)
{
    export->ok = export->ok && output_write(&export->output, text, strlen(text), export->error);
    return export->ok;
}

static bool write_run(void *owner, const StoredRun *run)
{
    Export *export = owner;
    json_t *value = describe(run);
    char *line = json_dumps(value, 0);
    json_decref(value);
    if (!line) return export->ok = error_set(export->error, "out of memory");
    write_text(export, export->count++ ? ",\n" : OPENING "\n");
    write_text(export, line);
    free(line);
    return export->ok;
}

bool scores_export(Store *store, const RunFilter *filter, const char *path, Error *error)
{
    Export export = {.ok = true, .error = error};
    if (!output_open(&export.output, path, error)) return false;
    bool ok = admin_walk(store, filter, WALK_ALL, write_run, &export, error) &&
              write_text(&export, export.count ? CLOSING : OPENING CLOSING);
    return output_close(&export.output, ok, error);
}
