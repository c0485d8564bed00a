#include "server/store/prune.h"

enum {
    /* A player keeps this many of their best runs in a game, and as many of today's. A board is
     * read by passing over its players' lesser runs, so this bounds that work too. */
    PLAYER_RUNS_MAX = 50,
    /* Ranking every run is slow, so a pruning frees a share of the limit for the saves to come. */
    SPARE_PERCENT = 5,
    RECORD_SPARE_PERCENT = 1,
};

/* What losing a run would cost. The least goes first. */
typedef enum {
    WORTH_NOTHING,  /* it has been beaten by its player and on its seed */
    WORTH_SOME,     /* a seed's ghost, or a guest's best */
    WORTH_A_RECORD, /* a signed-in player's best */
} Worth;

/* Conditions on a run `r`: it is the best of the runs `o` of its game that are `alike`. */
#define IS_BEST_OF(alike)                                                                          \
    " r.id = (SELECT o.id FROM runs o WHERE o.game = r.game AND " alike                            \
    " ORDER BY o.score DESC, o.saved_at, o.id LIMIT 1) "
#define IS_PLAYERS_BEST IS_BEST_OF("o.player = r.player")
#define IS_PLAYERS_BEST_OF_DAY IS_BEST_OF("o.player = r.player AND o.day = r.day")
#define IS_GHOST IS_BEST_OF("o.rules = r.rules AND o.seed = r.seed")

#define BOARDS(condition)                                                                          \
    "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY game ORDER BY" BEST_FIRST          \
    ") AS place FROM runs r WHERE" condition ") AS places WHERE place <= $3"

/* The runs that stay whatever happens. $1 is the day, $2 the newest run, $3 the rows of a board. */
#define WITH_SAFE_RUNS                                                                             \
    "WITH safe AS (" BOARDS(IS_PLAYERS_BEST) " UNION " BOARDS(                                     \
        " day = $1 AND" IS_PLAYERS_BEST_OF_DAY) " UNION SELECT $2) "

/* Drops runs up to worth $4 until $5 runs and $6 bytes are gone: old ones first, but of records the
 * lowest first, so that a flood of new keys pushes out only its own. */
static const char DROP_RUNS[] =
    WITH_SAFE_RUNS ", valued AS (SELECT id, score, saved_at, input_size, CASE WHEN" IS_PLAYERS_BEST
                   "  THEN CASE WHEN player LIKE '" GUEST_PREFIX "%' THEN 1 ELSE 2 END"
                   "  WHEN" IS_GHOST "THEN 1 ELSE 0 END AS worth"
                   "  FROM runs r WHERE id NOT IN (SELECT id FROM safe))"
                   ", queued AS (SELECT id, worth, row_number() OVER queue - 1 AS runs_before,"
                   "  sum(input_size) OVER queue - input_size AS bytes_before FROM valued"
                   "  WINDOW queue AS (ORDER BY worth, CASE WHEN worth = 2 THEN score ELSE 0 END,"
                   "  saved_at, id))"
                   " DELETE FROM runs WHERE id IN (SELECT id FROM queued"
                   "  WHERE worth <= $4 AND (runs_before < $5 OR bytes_before < $6))";

/* Forgets the $4 players with the lowest bests. */
static const char DROP_PLAYERS[] = WITH_SAFE_RUNS
    "DELETE FROM players WHERE player IN (SELECT player FROM players p"
    " WHERE player NOT IN (SELECT player FROM runs WHERE id IN (SELECT id FROM safe))"
    " ORDER BY (SELECT coalesce(max(score), -1) FROM runs WHERE player = p.player), player"
    " LIMIT $4)";

static const char DROP_FORGOTTEN_PLAYERS_RUNS[] =
    "DELETE FROM runs WHERE player NOT LIKE '" GUEST_PREFIX "%'"
    " AND player NOT IN (SELECT player FROM players)";

StoreLimits prune_player(Database *database, const char *player, const char *game, int64_t day)
{
    static const char SQL[] =
        "DELETE FROM runs WHERE id IN (SELECT id FROM (SELECT id, day,"
        " row_number() OVER (PARTITION BY day, rules, seed ORDER BY" BEST_FIRST ") AS try,"
        " row_number() OVER (PARTITION BY day ORDER BY" BEST_FIRST ") AS day_place,"
        " row_number() OVER (ORDER BY" BEST_FIRST ") AS place"
        " FROM runs r WHERE player = $1 AND game = $2) AS ranked"
        " WHERE try > 1 OR (place > $4 AND (day < $3 OR day_place > $4)))"
        " RETURNING input_size";
    const Value *values = VALUES(TEXT(player), TEXT(game), NUMBER(day), NUMBER(PLAYER_RUNS_MAX));
    StoreLimits dropped = {};
    for (bool more = database_run(database, SQL, values); more; more = database_next(database)) {
        dropped.runs++;
        dropped.replay_bytes += database_number(database, 0);
    }
    return dropped;
}

static Value excess(int64_t used, int64_t limit, int spare_percent)
{
    return NUMBER(used > limit ? used - limit + limit * spare_percent / 100 : 0);
}

#define RETURNING_TOTALS " RETURNING runs, replay_bytes, players"

static StoreLimits update_totals(Database *database, const char *sql, const Value *values)
{
    if (!database_run(database, sql, values)) return (StoreLimits){};
    return (StoreLimits){.runs = database_number(database, 0),
                         .replay_bytes = database_number(database, 1),
                         .players = database_number(database, 2)};
}

static StoreLimits measure(Database *database)
{
    database_expect_long_work(database);
    return update_totals(database,
                         "UPDATE totals SET (runs, replay_bytes) ="
                         " (SELECT count(*), coalesce(sum(input_size), 0) FROM runs),"
                         " players = (SELECT count(*) FROM players)" RETURNING_TOTALS,
                         nullptr);
}

static bool is_within(StoreLimits used, const StoreLimits *limits)
{
    return used.runs <= limits->runs && used.replay_bytes <= limits->replay_bytes &&
           used.players <= limits->players;
}

bool prune_recount(Database *database, const StoreLimits *limits)
{
    return is_within(measure(database), limits);
}

StoreLimits prune_add_to_totals(Database *database, const StoreLimits *growth)
{
    return update_totals(
        database,
        "UPDATE totals SET runs = runs + $1, replay_bytes = replay_bytes + $2,"
        " players = players + $3" RETURNING_TOTALS,
        VALUES(NUMBER(growth->runs), NUMBER(growth->replay_bytes), NUMBER(growth->players)));
}

void prune_to_limits(Database *database, const StoreLimits *growth, const StoreLimits *limits,
                     int64_t day, int64_t newest)
{
    if (is_within(prune_add_to_totals(database, growth), limits)) return;

    StoreLimits used = measure(database);
    if (used.players > limits->players) {
        database_run(database, DROP_PLAYERS,
                     VALUES(NUMBER(day), NUMBER(newest), NUMBER(BOARD_ROWS),
                            excess(used.players, limits->players, RECORD_SPARE_PERCENT)));
        database_run(database, DROP_FORGOTTEN_PLAYERS_RUNS, nullptr);
        used = measure(database);
    }
    for (Worth worth = WORTH_SOME; worth <= WORTH_A_RECORD; worth++) {
        if (used.runs <= limits->runs && used.replay_bytes <= limits->replay_bytes) return;
        int spare = worth == WORTH_A_RECORD ? RECORD_SPARE_PERCENT : SPARE_PERCENT;
        database_run(database, DROP_RUNS,
                     VALUES(NUMBER(day), NUMBER(newest), NUMBER(BOARD_ROWS), NUMBER(worth),
                            excess(used.runs, limits->runs, spare),
                            excess(used.replay_bytes, limits->replay_bytes, spare)));
        used = measure(database);
    }
}
