#include "server/session/desk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/numbers.h"
#include "server/base/bucket.h"
#include "server/base/clock.h"
#include "server/net/transport.h"
#include "server/session/desk_live.h"
#include "server/store/pending.h"

static_assert(2 * PLAYER_KEY_SIZE <= STORE_KEY_MAX, "the store holds a key in hexadecimal");

enum { GAMES_MAX = 8 };

/* Each kind of work has a budget of its own, so that looking at boards never costs a save. */
typedef enum { WORK_READ, WORK_SAVE, WORK_SPECTATE, WORK_COUNT } Work;

static const BucketRate BUDGETS[WORK_COUNT] = {
    [WORK_READ] = {.count = 4, .period = SECOND, .burst = 24},
    [WORK_SAVE] = {.count = 30, .period = MINUTE, .burst = 8},
    [WORK_SPECTATE] = {.count = 40, .period = SECOND, .burst = 40},
};

/* Requests of each kind that a client may have under way. Past that many they are refused, and past
 * twice that many even the refusals would pile up, so they get no reply. */
enum { UNDER_WAY_MAX = 8 };

/* Scores that one client may have pending. */
enum { UNSAVED_MAX = 16 };

struct Desk {
    Clerk *clerk;
    Pending *pending;
    LiveRuns live;
};

typedef struct {
    char game[GAME_NAME_MAX + 1];
    uint32_t score;
} VisitBest;

struct DeskClient {
    Desk *desk;
    DeskReplied *replied; /* nullptr once it has left; its last errand then frees it */
    void *owner;
    char key[STORE_KEY_MAX + 1];
    char nickname[NICKNAME_MAX + 1];       /* the last that it gave, or that the store gave back */
    char shown_nickname[NICKNAME_MAX + 1]; /* only ever the store's, so it is nobody else's */
    VisitBest bests[GAMES_MAX];
    Bucket budgets[WORK_COUNT];
    int under_way[WORK_COUNT];
    uint64_t origin;
    int unsaved; /* pending */
    int waiting; /* of those, the ones that it has been told must wait */
    LiveRun live;
};

static Work work_of(RequestKind kind)
{
    return kind == REQUEST_SAVE ? WORK_SAVE : kind == REQUEST_SPECTATE ? WORK_SPECTATE : WORK_READ;
}

static void free_if_done(DeskClient *client)
{
    for (Work work = 0; work < WORK_COUNT; work++)
        if (client->under_way[work]) return;
    if (!client->replied) free(client);
}

/* Returns the best score of this visit in a game, `score` included. */
static uint32_t raise_best(DeskClient *client, const char *game, uint32_t score)
{
    for (VisitBest *best = client->bests; best < client->bests + GAMES_MAX; best++) {
        if (!best->game[0]) memcpy(best->game, game, sizeof best->game);
        if (strcmp(best->game, game) == 0) return best->score = MAX(best->score, score);
    }
    return score;
}

/* Adds what only the visit knows. That holds even while the store is out of order. */
static void complete_standings(DeskClient *client, const char *game, uint32_t score,
                               Standings *standings)
{
    if (standings->nickname[0]) {
        memcpy(client->nickname, standings->nickname, sizeof client->nickname);
        memcpy(client->shown_nickname, standings->nickname, sizeof client->nickname);
    }
    memcpy(standings->nickname, client->nickname, sizeof client->nickname);
    standings->signed_in = client->key[0];
    uint32_t best = raise_best(client, game, score);
    standings->personal_best = MAX(standings->personal_best, best);
}

static void hear_of_save(void *owner, PendingNews news, const Replay *replay,
                         const Standings *standings)
{
    DeskClient *client = owner;
    bool starts_waiting = news == PENDING_WAITING || news == PENDING_AT_RISK;
    bool waits = starts_waiting || news == PENDING_OUT_OF_RISK;
    client->unsaved -= !waits;
    client->waiting += starts_waiting;
    client->waiting -= news == PENDING_SAVED_LATE || news == PENDING_REFUSED_LATE;
    if (news == PENDING_SAVED_LATE && client->waiting) return;
    Reply *reply = malloc(sizeof *reply);
    if (!reply) return;
    *reply = (Reply){.kind = news == PENDING_SAVED_LATE ? REPLY_CAUGHT_UP : REQUEST_SAVE,
                     .ok = news == PENDING_SAVED || news == PENDING_SAVED_LATE,
                     .waits = waits,
                     .is_at_risk = news == PENDING_AT_RISK,
                     .score = replay->score,
                     .standings = *standings};
    memcpy(reply->game, replay->game, sizeof reply->game);
    complete_standings(client, replay->game, replay->score, &reply->standings);
    client->replied(client->owner, reply);
}

static void deliver(Errand *errand)
{
    DeskClient *client = errand->owner;
    RequestKind kind = errand->request.kind;
    if (kind == REQUEST_STANDINGS || kind == REQUEST_SAVE)
        complete_standings(client, errand->reply->game, errand->reply->score,
                           &errand->reply->standings);
    if (client->replied)
        client->replied(client->owner, errand->reply);
    else
        reply_destroy(errand->reply);

    /* Only now, since the owner may have left from inside its callback. */
    client->under_way[work_of(kind)]--;
    free_if_done(client);
    free(errand->request.replay);
    free(errand);
}

Desk *desk_create(uv_loop_t *loop, const Settings *settings, Counters *counters, Error *error)
{
    Desk *desk = calloc(1, sizeof *desk);
    if (!desk) {
        error_set(error, "out of memory");
        return nullptr;
    }
    StoreSetup setup = {.url = settings->store, .folder = settings->state_dir, .may_create = true};
    Store *store = store_create(&setup, error);
    if (store) desk->clerk = clerk_create(loop, store, error);
    if (desk->clerk) {
        desk->pending = pending_create(loop, desk->clerk, settings, counters, hear_of_save);
        if (desk->pending) return desk;
        error_set(error, "out of memory");
        clerk_destroy(desk->clerk);
    }
    free(desk);
    return nullptr;
}

void desk_destroy(Desk *desk)
{
    if (!desk) return;
    pending_destroy(desk->pending);
    clerk_destroy(desk->clerk);
    free(desk);
}

void desk_abandon(Desk *desk)
{
    pending_put_away(desk->pending);
}

DeskClient *desk_join(Desk *desk, const uint8_t *player_key, DeskReplied *replied, void *owner)
{
    DeskClient *client = malloc(sizeof *client);
    if (!client) return nullptr;
    *client = (DeskClient){.desk = desk, .replied = replied, .owner = owner};
    for (int i = 0; player_key && i < PLAYER_KEY_SIZE; i++)
        snprintf(client->key + 2 * i, sizeof "ff", "%02x", player_key[i]);
    return client;
}

void desk_set_origin(DeskClient *client, uint64_t origin)
{
    client->origin = origin;
}

void desk_leave(DeskClient *client)
{
    if (!client) return;
    live_end(&client->live);
    if (client->unsaved) pending_forget(client->desk->pending, client);
    client->replied = nullptr;
    free_if_done(client);
}

static void spectate(const DeskClient *client, const Request *request, Reply *reply)
{
    const LiveRun *run =
        live_find(&client->desk->live, request->game, request->index, &client->live, clock_now());
    if (run) {
        reply->replay = replay_copy(run->replay);
        reply->index = run->number;
    }
    reply->ok = !run || reply->replay;
}

static void settle_nickname(DeskClient *client, Replay *replay)
{
    if (replay->nickname[strspn(replay->nickname, " ")])
        memcpy(client->nickname, replay->nickname, sizeof client->nickname);
    else
        memcpy(replay->nickname, client->nickname, sizeof client->nickname);
}

/* nullptr if the request gets no reply. */
static Errand *start_errand(DeskClient *client, Request request)
{
    int *under_way = &client->under_way[work_of(request.kind)];
    if (*under_way == 2 * UNDER_WAY_MAX) return nullptr;
    Errand *errand = malloc(sizeof *errand);
    Reply *reply = calloc(1, sizeof *reply);
    if (!errand || !reply) {
        free(errand);
        free(reply);
        return nullptr;
    }
    reply->kind = request.kind;
    bool is_save = request.kind == REQUEST_SAVE;
    memcpy(reply->game, is_save ? request.replay->game : request.game, sizeof reply->game);
    reply->score = is_save ? request.replay->score : 0;
    *errand = (Errand){
        .request = request, .key = client->key, .reply = reply, .done = deliver, .owner = client};
    ++*under_way;
    return errand;
}

/* Takes over the replay, unless it returns false. */
static bool take_save(DeskClient *client, Replay *replay)
{
    settle_nickname(client, replay);
    if (client->unsaved == UNSAVED_MAX ||
        !bucket_take(&client->budgets[WORK_SAVE], BUDGETS[WORK_SAVE], 1, clock_now()) ||
        !pending_add(client->desk->pending, store_entry(client->key, replay, time(nullptr)),
                     client->origin, client))
        return false;
    client->unsaved++;
    return true;
}

void desk_ask(DeskClient *client, Request request)
{
    Desk *desk = client->desk;
    if (request.kind == REQUEST_BROADCAST) {
        memcpy(request.replay->nickname, client->shown_nickname, sizeof client->nickname);
        live_update(&desk->live, &client->live, request.replay, clock_now());
        return;
    }
    if (request.kind == REQUEST_SAVE && take_save(client, request.replay)) return;
    Errand *errand = start_errand(client, request);
    if (!errand) {
        free(request.replay);
        return;
    }
    Work work = work_of(request.kind);
    bool allowed = work != WORK_SAVE && client->under_way[work] <= UNDER_WAY_MAX &&
                   bucket_take(&client->budgets[work], BUDGETS[work], 1, clock_now());
    if (allowed && work == WORK_SPECTATE) spectate(client, &request, errand->reply);
    if (allowed && work != WORK_SPECTATE)
        clerk_send(desk->clerk, errand);
    else
        clerk_return(desk->clerk, errand);
}
