#include "server/store/runs.h"

bool runs_find(Database *database, const char *ticket, Identity *identity)
{
    if (!database_run(database,
                      "SELECT nullif(nickname, '" ANONYMOUS "') FROM runs WHERE ticket = $1"
                      " UNION ALL SELECT NULL FROM removed WHERE ticket = $1",
                      VALUES(TEXT(ticket))))
        return false;
    tables_read_text(database, 0, identity->nickname, sizeof identity->nickname);
    return true;
}

int64_t runs_insert(Database *database, const Identity *identity, const Entry *entry)
{
    const Replay *replay = entry->replay;
    int64_t id = database_select_number(
        database,
        "INSERT INTO runs (game, player, nickname, score, seed, rules, ticks, input_size, saved_at,"
        " day, ticket) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id",
        VALUES(TEXT(replay->game), TEXT(identity->player), TEXT(nickname_shown(identity)),
               NUMBER(replay->score), TEXT(replay->seed.text), NUMBER(replay->rules),
               NUMBER(replay->ticks), NUMBER(replay->input_size), NUMBER(entry->played_at),
               NUMBER(entry->played_at / SECONDS_PER_DAY), TEXT(entry->ticket)));
    database_run(database, "INSERT INTO replays (run, inputs) VALUES ($1, $2)",
                 VALUES(NUMBER(id), BYTES(replay->inputs, replay->input_size)));
    return id;
}
