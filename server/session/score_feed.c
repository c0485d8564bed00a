#include "server/session/score_feed.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/scenes/table.h"
#include "server/base/clock.h"

constexpr uint64_t FRESH_FOR = SECOND;
constexpr uint64_t REPLY_WAIT = 30 * SECOND; /* a request may get no reply */

struct ScoreFeed {
    Desk *desk;
    DeskClient *client; /* while the boards are being read */
    int scene;          /* the row of the game that is being read */
    json_t *games;
    char *json; /* nullptr if the last reading failed */
    uint64_t fresh_until, gives_up_at;
};

ScoreFeed *score_feed_create(Desk *desk)
{
    ScoreFeed *feed = calloc(1, sizeof *feed);
    if (feed) feed->desk = desk;
    return feed;
}

static void end_reading(ScoreFeed *feed, bool ok)
{
    free(feed->json);
    feed->json = ok ? json_dumps(feed->games, JSON_COMPACT) : nullptr;
    feed->fresh_until = clock_now() + FRESH_FOR;
    json_decref(feed->games);
    feed->games = nullptr;
    desk_leave(feed->client);
    feed->client = nullptr;
}

void score_feed_destroy(ScoreFeed *feed)
{
    if (feed) end_reading(feed, false);
    free(feed);
}

/* nullptr if memory has run out. */
static json_t *describe_board(const Board *board)
{
    json_t *rows = json_array();
    for (const BoardRow *row = board->rows; row < board->rows + board->count; row++) {
        json_t *entry = json_pack("{ss sI ss}", "name", row->nickname, "score",
                                  (json_int_t)row->score, "seed", row->seed.text);
        if (json_array_append_new(rows, entry) != 0) {
            json_decref(rows);
            return nullptr;
        }
    }
    return rows;
}

static void ask_next_game(ScoreFeed *feed)
{
    while (feed->scene < SCENE_COUNT && !scene_keeps_scores(SCENES[feed->scene])) feed->scene++;
    if (feed->scene == SCENE_COUNT) {
        end_reading(feed, true);
        return;
    }
    Request request = {.kind = REQUEST_STANDINGS};
    snprintf(request.game, sizeof request.game, "%s", SCENES[feed->scene]->name);
    desk_ask(feed->client, request);
}

static bool add_game(ScoreFeed *feed, const Standings *standings)
{
    json_t *boards = json_pack("{so so}", "today", describe_board(&standings->today), "all_time",
                               describe_board(&standings->all_time));
    return json_object_set_new(feed->games, SCENES[feed->scene++]->name, boards) == 0;
}

static void on_standings(void *owner, Reply *reply)
{
    ScoreFeed *feed = owner;
    if (reply->ok && add_game(feed, &reply->standings))
        ask_next_game(feed);
    else
        end_reading(feed, false);
    reply_destroy(reply);
}

static void begin_reading(ScoreFeed *feed, uint64_t now)
{
    feed->client = desk_join(feed->desk, nullptr, on_standings, feed);
    feed->games = json_object();
    feed->scene = 0;
    feed->gives_up_at = now + REPLY_WAIT;
    if (feed->client)
        ask_next_game(feed);
    else
        end_reading(feed, false);
}

bool score_feed_read(ScoreFeed *feed, const char **json)
{
    uint64_t now = clock_now();
    if (feed->client && now >= feed->gives_up_at) end_reading(feed, false);
    if (!feed->client && now >= feed->fresh_until) begin_reading(feed, now);
    *json = feed->client ? nullptr : feed->json;
    return !feed->client;
}
