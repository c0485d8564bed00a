#include "server/session/text_visit.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/buffer.h"
#include "common/scenes/table.h"
#include "common/stage/help.h"
#include "server/session/scoreboard.h"

static const char *newline_for(const Visit *visit)
{
    return visit->has_terminal ? "\r\n" : "\n";
}

static void finish(Transport *transport, Buffer *page, ExitStatus status)
{
    if (page->size) transport->ops->write(transport, page->bytes, page->size);
    transport->ops->close(transport, page->failed ? STATUS_FAILED : status);
    buffer_free(page);
}

static void refuse(Transport *transport, const char *newline, const char *reason, ExitStatus status)
{
    Buffer page = {};
    buffer_printf(&page, "ttyscape: %s%s", reason, newline);
    finish(transport, &page, status);
}

void text_visit_refuse(Transport *transport, const Visit *visit, const char *reason,
                       ExitStatus status)
{
    refuse(transport, newline_for(visit), reason, status);
}

static void print_rows(Buffer *page, const KeyHelp *rows, const char *newline)
{
    for (; rows->keys; rows++)
        buffer_printf(page, "  %-24s%s%s", rows->keys, rows->action, newline);
}

void text_visit_help(Transport *transport, const Visit *visit)
{
    static const KeyHelp COMMANDS[] = {
        {"ssh SCENE@HOST", "opens a scene"},
        {"ssh -t HOST SCENE SEED", "opens it on a seed: any number or short text"},
        {"ssh me@HOST", "keeps your nickname and best score by your public key"},
        {"ssh HOST scores [GAME]", "prints the leaderboards of run, or of that game"},
        {},
    };
    const char *newline = newline_for(visit);
    Buffer page = {};
    buffer_printf(&page, "ttyscape: landscapes and games for your terminal%s%s", newline, newline);
    print_rows(&page, COMMANDS, newline);
    buffer_printf(&page, "%sScenes%s", newline, newline);
    for (int i = 0; i < SCENE_COUNT; i++)
        print_rows(&page, (KeyHelp[]){{SCENES[i]->name, SCENES[i]->title}, {}}, newline);
    buffer_printf(&page, "%sKeys in every scene%s", newline, newline);
    print_rows(&page, COMMON_KEYS, newline);
    finish(transport, &page, STATUS_DONE);
}

/* A visit that waits for the store. */
typedef struct {
    Transport *transport;
    DeskClient *client;
    const char *game, *newline;
} ScoresVisit;

static void end_scores_visit(ScoresVisit *scores)
{
    desk_leave(scores->client);
    free(scores);
}

static void on_standings(void *owner, Reply *reply)
{
    ScoresVisit *scores = owner;
    if (reply->ok) {
        Buffer page = {};
        scoreboard_print(&page, scores->game, &reply->standings, scores->newline);
        finish(scores->transport, &page, STATUS_DONE);
    } else {
        refuse(scores->transport, scores->newline, "the scores cannot be read just now",
               STATUS_FAILED);
    }
    reply_destroy(reply);
    end_scores_visit(scores);
}

static void ignore_input(void *, const uint8_t *, size_t)
{
}

static void ignore_size(void *, int, int)
{
}

static void ignore_room(void *)
{
}

static void on_gone(void *owner, const char *)
{
    end_scores_visit(owner);
}

void text_visit_scores(Transport *transport, const Visit *visit, Desk *desk, const char *game)
{
    static const TransportEvents EVENTS = {
        .input = ignore_input, .resized = ignore_size, .room = ignore_room, .gone = on_gone};
    ScoresVisit *scores = calloc(1, sizeof *scores);
    DeskClient *client = scores ? desk_join(desk, visit->signed_in ? visit->player_key : nullptr,
                                            on_standings, scores)
                                : nullptr;
    if (!client) {
        free(scores);
        text_visit_refuse(transport, visit, "the server is out of memory", STATUS_FAILED);
        return;
    }
    *scores = (ScoresVisit){
        .transport = transport, .client = client, .game = game, .newline = newline_for(visit)};
    transport->events = &EVENTS;
    transport->owner = scores;

    Request request = {.kind = REQUEST_STANDINGS};
    snprintf(request.game, sizeof request.game, "%s", game);
    desk_ask(client, request);
}
