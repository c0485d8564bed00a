#include "server/session/show.h"

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "server/base/clock.h"

/* For each visitor, so that one cannot use up the server's budget. */
static const BucketRate NEW_WORLD_RATE = {.count = 20, .period = MINUTE, .burst = 12};

bool show_init(Show *show, Venue *venue, const Visit *visit, DeskClient *desk,
               void (*done)(Job *job))
{
    *show = (Show){.venue = venue,
                   .door = visit->door,
                   .origin = visit->origin,
                   .party = pool_join(venue->pool, visit->origin),
                   .unattended = visit->hints.only_watches,
                   .desk = desk};
    if (!frame_init(&show->frame, done, clock_now())) return false;
    if (desk) desk_set_origin(desk, visit->origin);
    stage_set_ssh_port(show->frame.stage, venue->ssh_port);
    return desk && show->party;
}

static void count_session(const Show *show, int change)
{
    if (show->current.type)
        show->venue->counters->sessions[show->door][scene_index(show->current.type)] += change;
}

static void forward_requests(Show *show)
{
    Outbox *outbox = stage_outbox(show->frame.stage);
    for (int i = 0; i < outbox->count; i++) desk_ask(show->desk, outbox->requests[i]);
    outbox->count = 0;
}

void show_close(Show *show)
{
    if (!show->current.type) return;
    /* The last letters of a nickname may have had no job yet. */
    Stage *stage = show->frame.stage;
    for (int i = 0; i < show->mail.input_count && stage_status(stage).typing; i++)
        stage_event(stage, &show->mail.inputs[i].event);
    stage_close(stage);
    forward_requests(show);
}

void show_free(Show *show)
{
    if (show->desk) desk_leave(show->desk);
    if (show->party) pool_leave(show->venue->pool, show->party);
    count_session(show, -1);
    frame_free(&show->frame);
    mail_clear(&show->mail);
    booking_cancel(&show->current);
    booking_cancel(&show->next);
}

static void replace_next(Show *show, Booking booking)
{
    booking_cancel(&show->next);
    show->next = booking;
}

void show_book(Show *show, const StageWishes *wishes, bool proven)
{
    if (wishes->fresh_seed && show->next.type) return;
    bool same_world = show->current.slot && wishes->seed.value == show->current.seed.value &&
                      show->current.slot->kind == scene_world_kind(wishes->open);
    if (wishes->open->needs_world && !same_world && show->door != DOOR_LOCAL &&
        !bucket_take(&show->new_worlds, NEW_WORLD_RATE, 1, clock_now())) {
        show->mail.notice = "That was a lot of worlds. Try again in a moment";
        return;
    }
    BookingTerms terms = {.settings = show->venue->settings,
                          .worlds = show->venue->worlds,
                          .current = &show->current,
                          .origin = show->origin,
                          .proven = proven};
    replace_next(show, booking_make(wishes, terms));
    if (show->next.substitute) show->mail.notice = "Too busy to make that world. Here is another";
}

void show_confirm(Show *show)
{
    Booking *latest = show->next.type ? &show->next : &show->current;
    Booking fresh = booking_confirm(latest, show->venue->worlds, show->origin);
    if (fresh.type) replace_next(show, fresh);
}

void show_post_input(Show *show, const InputEvent *event, uint64_t now)
{
    /* The newest takes the last place, so a key to leave gets through after any flood. */
    Mail *mail = &show->mail;
    if (mail->input_count < MAIL_INPUTS_MAX) mail->input_count++;
    mail->inputs[mail->input_count - 1] = (TimedInput){.event = *event, .at = now};
}

void show_post_reply(Show *show, Reply *reply)
{
    if (show->mail.reply_count < MAIL_REPLIES_MAX)
        show->mail.replies[show->mail.reply_count++] = reply;
    else
        reply_destroy(reply);
}

const SceneType *show_scene(const Show *show)
{
    return booking_is_ready(&show->next) ? show->next.type : show->current.type;
}

bool show_has_news(const Show *show)
{
    return show->mail.input_count || show->mail.reply_count || show->mail.notice ||
           show->mail.recommend_ssh || booking_is_ready(&show->next);
}

void show_start(Show *show, FrameOrder order, Urgency urgency)
{
    if (booking_is_ready(&show->next)) {
        show->opening = show->next;
        show->next = (Booking){};
        order.open = show->opening.type;
        order.setup = booking_setup(&show->opening);
        order.setup.unattended = show->unattended;
    }
    show->frame.order = order;
    show->frame.mail = show->mail;
    show->mail.reply_count = 0; /* they are the frame's now */
    mail_clear(&show->mail);
    Job *job = &show->frame.job;
    int cells = order.draw ? MIN(order.cols, COLS_MOST) * MIN(order.rows, ROWS_MOST) : 0;
    job->is_novel = order.open || order.repaint || cells != job->cells;
    job->cells = cells;
    job->party = show->origin && show->venue->settings->max_per_address ? show->party : nullptr;
    show->busy = true;
    pool_submit(show->venue->pool, job, urgency);
}

ShowOutcome show_finish(Show *show)
{
    show->busy = false;
    if (show->frame.opened) {
        count_session(show, -1);
        booking_cancel(&show->current);
        show->current = show->opening;
        show->opening = (Booking){};
        count_session(show, +1);
    }
    booking_cancel(&show->opening);
    forward_requests(show);
    if (show->frame.result == ENCODE_NO_MEMORY || show->frame.out.failed) return SHOW_NO_MEMORY;

    StageWishes wishes = stage_take_wishes(show->frame.stage);
    if (wishes.leave) return SHOW_LEFT;
    if (wishes.open) show_book(show, &wishes, true);
    return SHOW_GOES_ON;
}
