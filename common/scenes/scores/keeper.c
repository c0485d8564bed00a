#include "common/scenes/scores/keeper.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/scenes/scene.h"

enum { PATIENCE_TICKS = 5 * TICKS_PER_SECOND };

static bool post(Keeper *keeper, Request request)
{
    snprintf(request.game, sizeof request.game, "%s", keeper->game);
    return outbox_post(keeper->outbox, request);
}

static void ask_standings(Keeper *keeper)
{
    post(keeper, (Request){.kind = REQUEST_STANDINGS});
}

void keeper_open(Keeper *keeper, Outbox *outbox, const char *game, uint32_t least_score)
{
    *keeper = (Keeper){.outbox = outbox, .game = game, .least_score = least_score};
    ask_standings(keeper);
}

static bool send_unsaved(Keeper *keeper)
{
    Request request = {.kind = REQUEST_SAVE, .replay = replay_copy(keeper->unsaved)};
    if (!request.replay) return false;
    memcpy(request.replay->nickname, keeper->standings.nickname, sizeof request.replay->nickname);
    if (!post(keeper, request)) return false;
    keeper->is_reply_due = true;
    return true;
}

static void save(Keeper *keeper)
{
    keeper->state = send_unsaved(keeper) ? SAVE_SENT : SAVE_FAILED;
    keeper->waited_ticks = 0;
}

static void save_as_typed(Keeper *keeper)
{
    if (keeper->typed[0]) memcpy(keeper->standings.nickname, keeper->typed, sizeof keeper->typed);
    keeper->renaming = false;
    save(keeper);
}

/* After a failure, that is. */
static void try_again(Keeper *keeper)
{
    if (keeper->unsaved && !keeper->is_reply_due) send_unsaved(keeper);
}

void keeper_close(Keeper *keeper)
{
    if (keeper->state == SAVE_NAMING) save_as_typed(keeper);
    try_again(keeper);
    free(keeper->unsaved);
}

static bool makes_board(const Board *board, uint32_t score)
{
    return board->count < BOARD_ROWS || score > board->rows[BOARD_ROWS - 1].score;
}

void keeper_finish(Keeper *keeper, Replay *run, uint32_t course_best)
{
    Standings *standings = &keeper->standings;
    uint32_t score = run ? run->score : 0;
    keeper->is_record = score > standings->personal_best && score >= keeper->least_score;
    standings->personal_best = MAX(standings->personal_best, score);

    bool is_known = standings->signed_in || standings->nickname[0];
    bool is_high = makes_board(&standings->today, score) || score > course_best ||
                   (keeper->is_record && is_known);
    keeper->state = run ? SAVE_NONE : SAVE_FAILED;
    if (score < keeper->least_score || score <= keeper->offered || !is_high) {
        free(run);
        try_again(keeper);
        ask_standings(keeper);
        return;
    }
    free(keeper->unsaved);
    keeper->unsaved = run;
    keeper->is_reply_due = false;
    keeper->offered = score;
    if (standings->nickname[0] && !keeper->renaming)
        save(keeper);
    else
        keeper->state = SAVE_NAMING;
}

void keeper_type(Keeper *keeper, const InputEvent *event)
{
    size_t length = strlen(keeper->typed);
    uint32_t key = event->key;
    if (event->control && key == 'u') memset(keeper->typed, 0, length);
    if (key == KEY_ENTER || key == KEY_ESCAPE || key == ' ')
        save_as_typed(keeper);
    else if (key == KEY_BACKSPACE && length)
        keeper->typed[length - 1] = '\0';
    else if (text_is_printable(key) && !event->control && !event->alt && length < NICKNAME_MAX)
        keeper->typed[length] = (char)key;
}

static void take_standings(Keeper *keeper, const Reply *reply)
{
    Standings *ours = &keeper->standings;
    const Standings *theirs = &reply->standings;
    if (reply->ok) ours->today = theirs->today, ours->all_time = theirs->all_time;
    ours->signed_in = theirs->signed_in;
    ours->personal_best = MAX(ours->personal_best, theirs->personal_best);
    if (theirs->nickname[0]) memcpy(ours->nickname, theirs->nickname, sizeof ours->nickname);
}

static bool is_waiting(const Keeper *keeper)
{
    return keeper->state == SAVE_WAITING || keeper->state == SAVE_AT_RISK;
}

static SaveState state_after(const Reply *reply)
{
    if (reply->waits) return reply->is_at_risk ? SAVE_AT_RISK : SAVE_WAITING;
    return reply->ok ? SAVE_DONE : SAVE_FAILED;
}

static void take_save_reply(Keeper *keeper, const Reply *reply)
{
    /* Replies may overtake each other, and each run that is offered has a higher score. */
    if (!(keeper->is_reply_due || is_waiting(keeper)) || reply->score != keeper->offered) return;
    keeper->is_reply_due = false;
    if (keeper->state != SAVE_NONE) keeper->state = state_after(reply);
    if (reply->ok || reply->waits) {
        free(keeper->unsaved);
        keeper->unsaved = nullptr;
    }
}

void keeper_reply(Keeper *keeper, const Reply *reply)
{
    RequestKind kind = reply->kind;
    if (kind != REQUEST_SAVE && kind != REQUEST_STANDINGS && kind != REPLY_CAUGHT_UP) return;
    if (kind == REPLY_CAUGHT_UP && is_waiting(keeper)) keeper->state = SAVE_DONE;
    /* The visitor may have come from another game since. */
    if (reply->game[0] && strcmp(reply->game, keeper->game) != 0) return;
    take_standings(keeper, reply);
    if (kind == REQUEST_SAVE) take_save_reply(keeper, reply);
}

void keeper_step(Keeper *keeper)
{
    if (keeper->state == SAVE_SENT && ++keeper->waited_ticks > PATIENCE_TICKS)
        keeper->state = SAVE_UNANSWERED;
}
