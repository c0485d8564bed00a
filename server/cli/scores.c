/* `ttyscape scores`: the operator's view of the store, with or without a server running. */
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "server/cli/config.h"
#include "server/cli/scores_export.h"
#include "server/cli/values.h"
#include "server/store/copy.h"

typedef enum { ACTION_LIST, ACTION_REMOVE, ACTION_EXPORT, ACTION_COPY } Action;

static const char *const ACTION_NAMES[] = {"list", "remove", "export", "copy", nullptr};

typedef struct {
    Action action;
    RunFilter filter;
    int limit;
    const char *to;
} Order;

typedef struct {
    int limit; /* rows for each game; 0 is none */
    char game[GAME_NAME_MAX + 1];
    int place;
} Listing;

static bool print_run(void *owner, const StoredRun *run)
{
    Listing *listing = owner;
    const Replay *replay = run->replay;
    if (!listing->place)
        printf("%-6s %5s  %-*s %8s  %-6s %-20s %7s  %s\n", "game", "#", NICKNAME_MAX, "name",
               "score", "player", "saved", "id", "seed");
    if (strcmp(listing->game, replay->game) != 0) listing->place = 0;
    memcpy(listing->game, replay->game, sizeof listing->game);
    if (++listing->place <= listing->limit || !listing->limit)
        printf("%-6s %5d  %-*s %8u  %-6s %-20s %7" PRId64 "  %s\n", replay->game, listing->place,
               NICKNAME_MAX, replay->nickname, replay->score, run->signed_in ? "key" : "guest",
               run->saved, run->id, replay->seed.text);
    return !ferror(stdout);
}

static bool list(Store *store, const Order *order, Error *error)
{
    Listing listing = {.limit = order->limit};
    RunWalk walk = order->filter.nickname ? WALK_ALL : WALK_BESTS;
    if (admin_walk(store, &order->filter, walk, print_run, &listing, error)) {
        if (!listing.place) puts("no scores");
        return true;
    }
    if (!admin_store_is_missing(store)) return false;
    printf("no scores: no server has made a store there (%s)\n", error->message);
    return true;
}

static bool remove_runs(Store *store, const RunFilter *filter, Error *error)
{
    int64_t removed;
    if (!admin_remove(store, filter, &removed, error)) return false;
    if (!removed) return error_set(error, "no run matches; see 'ttyscape scores list'");
    printf("removed %" PRId64 " run%s\n", removed, removed == 1 ? "" : "s");
    return true;
}

static void print_copied(CopyCount count, const char *what)
{
    printf("%s: %" PRId64 " copied, %" PRId64 " there already\n", what, count.added,
           MAX(count.found - count.added, 0));
}

static ExitStatus copy(Store *from, const char *url, Error *error)
{
    Store *to = store_create(&(StoreSetup){.url = url, .may_create = true}, error);
    if (!to) {
        error_prefix(error, "--to");
        return STATUS_USAGE;
    }
    CopyReport report;
    bool ok = store_copy(from, to, &report, error);
    store_destroy(to);
    if (!ok) return STATUS_FAILED;
    print_copied(report.runs, "runs");
    print_copied(report.players, "signed-in players");
    if (report.is_over_limits)
        puts("that store is now over its limits, so its next save will prune it");
    return STATUS_DONE;
}

static bool check_copy(const Order *order, Error *error)
{
    const RunFilter *filter = &order->filter;
    if (order->action != ACTION_COPY)
        return !order->to || error_set(error, "--to goes with 'scores copy' only");
    if (!order->to || !order->to[0]) return error_set(error, "say where to copy to: --to URL");
    if (filter->id || filter->game || filter->nickname || filter->same_day_as)
        return error_set(error, "'scores copy' takes the whole store, and cannot be narrowed");
    return true;
}

static bool read_order(const Arguments *arguments, Order *order, Error *error)
{
    int action = ACTION_LIST, id = 0;
    if (arguments->operand_count &&
        !parse_choice(arguments->operands[0], ACTION_NAMES, &action, error))
        return false;
    if (!argument_number(arguments, "id", 1, INT_MAX, &id, error) ||
        !argument_number(arguments, "limit", 0, INT_MAX, &order->limit, error))
        return false;
    const char *game_name = argument_given(arguments, "game");
    const SceneType *game = game_name ? scene_find_scored(game_name, error) : nullptr;
    if (game_name && !game) return error_prefix(error, "--game");
    const char *nickname = arguments->operand_count > 1 ? arguments->operands[1] : nullptr;
    order->action = action;
    order->to = argument_given(arguments, "to");
    order->filter =
        (RunFilter){.id = id,
                    .game = game ? game->name : nullptr,
                    .nickname = nickname,
                    .same_day_as = argument_given(arguments, "today") ? time(nullptr) : 0};

    /* It would match every run, as when a shell variable is not set. */
    if (nickname && !nickname[0]) return error_set(error, "the nickname is empty");

    if (action == ACTION_REMOVE && !nickname && !id)
        return error_set(error, "say what to remove: a NICKNAME, or one run by --id");
    if (action != ACTION_EXPORT && argument_given(arguments, "output"))
        return error_set(error, "-o goes with 'scores export' only");
    if (action != ACTION_LIST && argument_given(arguments, "limit"))
        return error_set(error, "--limit goes with 'scores list' only");
    return check_copy(order, error);
}

static bool act(Store *store, const Order *order, const char *output, Error *error)
{
    if (order->action == ACTION_LIST) return list(store, order, error);
    if (order->action == ACTION_REMOVE) return remove_runs(store, &order->filter, error);
    return scores_export(store, &order->filter, output, error);
}

static void warn_of_broken_runs(Store *store)
{
    int64_t count;
    Error ignored; /* a store that is not there yet has none */
    if (admin_count_broken(store, &count, &ignored) && count)
        fprintf(stderr, "ttyscape: runs left out, as their replays are missing: %" PRId64 "\n",
                count);
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Order order = {};
    Settings settings;
    if (!read_order(arguments, &order, error) || !config_load(&settings, arguments, error))
        return STATUS_USAGE;
    Store *store =
        store_create(&(StoreSetup){.url = settings.store, .folder = settings.state_dir}, error);
    if (!store) return STATUS_USAGE;

    ExitStatus status = STATUS_DONE;
    if (order.action == ACTION_COPY)
        status = copy(store, order.to, error);
    else if (!act(store, &order, argument_given(arguments, "output"), error))
        status = STATUS_FAILED;
    if (status == STATUS_DONE && order.action != ACTION_REMOVE) warn_of_broken_runs(store);
    store_destroy(store);
    return status;
}

static const char *action_name(int index)
{
    return ACTION_NAMES[index];
}

static const Option OPTIONS[] = {
    {.name = "game", .value = "GAME", .help = "only this game's runs"},
    {.name = "today", .help = "only runs saved since midnight UTC"},
    {.name = "id", .value = "N", .help = "only the run with this id"},
    {.name = "limit",
     .value = "N",
     .help = "rows to list for each game, or 0 for all",
     .fallback = "20"},
    {.name = "output", .letter = 'o', .value = "FILE", .help = "export to this file"},
    {.name = "to", .value = "URL", .help = "copy to this store"},
    {CONFIG_OPTION},
    {STATE_DIR_OPTION},
    {STORE_OPTION},
    {},
};

const Command SCORES_COMMAND = {
    .name = "scores",
    .summary = "list, remove, export or copy scores",
    .usage = "[list|remove|export|copy] [NICKNAME]",
    .details = "list shows each player's best, or every run under NICKNAME. remove deletes every\n"
               "run under NICKNAME, or one by --id. export writes runs and replays as JSON.\n"
               "copy adds every run, replay and signed-in player to the store named by --to.\n"
               "The store is found as by 'ttyscape serve', which may be running.\n",
    .options = OPTIONS,
    .operands_max = 2,
    .operand_word = action_name,
    .run = run,
};
