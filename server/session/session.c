/* Every callback here only records what happened and then calls `update`, which alone decides what
 * comes next. */
#include "server/session/session.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/session/attendance.h"
#include "server/session/farewell.h"
#include "server/session/pacer.h"
#include "server/session/show.h"

enum {
    USUAL_COLS = 80,
    USUAL_ROWS = 24,
    SIDE_MOST = 9999, /* cells; a cursor position has at most four digits */
    CELL_BYTES = 5,   /* a frame's default budget for each cell */
    THRIFTY_CELL_BYTES = 1,
};

static const uint64_t CHECK_PERIOD = SECOND; /* for deadlines and the size, at rest too */
static const uint64_t FIGURES_PERIOD = SECOND / 2;
static const uint64_t INPUT_WAIT =
    40 * MILLISECOND;                          /* that input may wait for a frame to ride on */
static const uint64_t DRAIN_WAIT = 2 * SECOND; /* for the terminal's last answers */

typedef struct {
    ListNode node;
    Venue *venue;
    uv_timer_t timer;
    Transport *transport; /* NULL once it is gone */
    Terminal *terminal;
    Show show;
    Pacer pacer;
    Attendance attendance;

    int cols, rows;
    bool repaint; /* the size changed */
    bool pressed; /* a key waits for its frame */
    bool blocked; /* a frame waits for room in the transport */
    bool at_rest; /* there is nothing to draw until there is news */
    uint64_t spoke_at, figures_at;
    Figures figures;

    Ending ending;
    char gone_reason[48];
    uint64_t drain_until; /* set once the terminal is restored */
    uint64_t number, started_at, frames, bytes;
} Session;

static void update(Session *session);

static void on_timer(uv_timer_t *timer)
{
    update(CONTAINER_OF(timer, Session, timer));
}

static void wake_at(Session *session, uint64_t at)
{
    at = MIN(at, terminal_deadline(session->terminal));
    uv_update_time(session->venue->loop);
    uint64_t now = clock_now();
    uv_timer_start(&session->timer, on_timer, at > now ? (at - now) / MILLISECOND + 1 : 0, 0);
}

static void end(Session *session, Ending ending)
{
    if (session->ending == ENDING_NONE) session->ending = ending;
}

/* Sends and empties the frame's buffer, which holds all output. Not while the show is busy. */
static void flush(Session *session, uint64_t now)
{
    Venue *venue = session->venue;
    Buffer *out = &session->show.frame.out;
    if (session->transport && out->size) {
        session->transport->ops->write(session->transport, out->bytes, out->size);
        session->bytes += out->size;
        venue->counters->bytes_sent += out->size;
        if (venue->settings->total_rate_kbit)
            bandwidth_spend(&venue->bandwidth, out->size,
                            rate_from_kbit(venue->settings->total_rate_kbit), now);
    }
    out->size = 0;
}

static void on_frame_done(Job *job)
{
    Session *session = CONTAINER_OF(job, Session, show.frame.job);
    Frame *frame = &session->show.frame;
    Counters *counters = session->venue->counters;
    uint64_t now = clock_now();

    ShowOutcome outcome = show_finish(&session->show);
    if (outcome != SHOW_GOES_ON)
        end(session, outcome == SHOW_LEFT ? ENDING_LEFT : ENDING_NO_MEMORY);
    session->at_rest = frame->at_rest;
    if (frame->order.draw) histogram_add(&counters->frame_time, frame->took);
    if (frame->result == ENCODE_CHANGED) {
        session->frames++;
        counters->frames_sent++;
    }
    if (frame->out.failed) buffer_free(&frame->out); /* half a frame is worse than none */
    if (frame->out.size) {
        bool marked = terminal_mark(session->terminal, session->pacer.mark + 1, &frame->out);
        pacer_sent(&session->pacer, frame->shown_at, marked, frame->out.size, now);
        flush(session, now);
    }
    update(session);
}

static PacerWish wish_for_frame(Session *session, bool thrifty, uint64_t now)
{
    Venue *venue = session->venue;
    const Settings *settings = venue->settings;
    EncoderSetup picture = frame_placement(session->cols, session->rows);
    PacerWish wish = {.fps = settings->fps,
                      .cells = MAX(picture.cols * picture.rows, COLS_LEAST * ROWS_LEAST),
                      .prompt = session->pressed && show_scene(&session->show)->is_game};
    uint64_t cells_a_second = (uint64_t)wish.cells * (uint64_t)wish.fps;
    wish.rate =
        settings->rate_kbit ? rate_from_kbit(settings->rate_kbit) : CELL_BYTES * cells_a_second;
    if (thrifty) wish.rate = MIN(wish.rate, THRIFTY_CELL_BYTES * cells_a_second);
    if (settings->total_rate_kbit) {
        uint64_t ceiling = rate_from_kbit(settings->total_rate_kbit);
        uint64_t share = bandwidth_share(&venue->bandwidth, ceiling, venue->session_count, now);
        wish.rate = MIN(wish.rate, share);
        wish.not_before = meter_opens_at(&venue->bandwidth.meter);
    }
    return wish;
}

static Figures figures_to_show(Session *session, uint64_t now)
{
    if (now - session->figures_at >= FIGURES_PERIOD) {
        LinkStats stats = link_stats(session->pacer.link, now);
        session->figures_at = now;
        session->figures = (Figures){.fps = stats.fps,
                                     .kbit_per_second = stats.kbit_per_second,
                                     .round_trip_ms = stats.round_trip_ms,
                                     .terminal = terminal_caps(session->terminal).name};
    }
    return session->figures;
}

/* With no plan, the job takes the news and draws nothing. */
static void start_job(Session *session, const PacerPlan *plan, uint64_t now)
{
    const SceneType *scene = show_scene(&session->show);
    FrameOrder order = {.at = now, .cols = session->cols, .rows = session->rows};
    bool hurried =
        session->pressed && (!plan || plan->early || pacer_allow_prompt(&session->pacer, now));
    session->pressed = false;
    if (plan) {
        Buffer *out = &session->show.frame.out;
        EncoderSetup picture = frame_placement(session->cols, session->rows);
        if (session->repaint && (picture.cols < session->cols || picture.rows < session->rows))
            terminal_clear(session->terminal, out);
        TerminalWants wants = {.mouse = scene->wants_mouse,
                               .key_releases = scene->wants_key_releases};
        order.top_row_spoilt = terminal_speak(session->terminal, wants, now, out);
        session->spoke_at = now;

        if (!session->at_rest)
            session->venue->counters->frames_skipped +=
                pacer_frames_missed(&session->pacer, session->venue->settings->fps, now);
        order.draw = true;
        order.at = pacer_begin(&session->pacer, *plan, now);
        order.grace = session->pacer.period;
        order.budget = plan->budget;
        order.caps = terminal_caps(session->terminal);
        order.figures = figures_to_show(session, now);
        order.repaint = session->repaint;
        session->repaint = false;
    }
    show_start(&session->show, order,
               hurried          ? URGENCY_INPUT
               : scene->is_game ? URGENCY_GAME
                                : URGENCY_PICTURE);
    wake_at(session, now + CHECK_PERIOD);
}

static void schedule(Session *session, bool thrifty, uint64_t now)
{
    bool news = show_has_news(&session->show);
    if (session->at_rest && !news && !session->repaint && now < session->spoke_at + CHECK_PERIOD) {
        wake_at(session, session->spoke_at + CHECK_PERIOD);
        return;
    }
    PacerPlan plan = pacer_plan(&session->pacer, wish_for_frame(session, thrifty, now), now);
    if (plan.at <= now && !session->transport->ops->has_room(session->transport)) {
        if (!session->blocked) link_blocked(session->pacer.link, now);
        session->blocked = true;
        plan.at = NEVER;
    }
    if (plan.at <= now)
        start_job(session, &plan, now);
    else if (news && plan.at > now + INPUT_WAIT && pacer_allow_prompt(&session->pacer, now))
        start_job(session, NULL, now);
    else
        wake_at(session, MIN(plan.at, now + (news ? INPUT_WAIT : CHECK_PERIOD)));
}

static AttendanceVerdict check_presence(Session *session, uint64_t now)
{
    const Settings *settings = session->venue->settings;
    const SceneType *scene = show_scene(&session->show);
    if (session->show.door == DOOR_LOCAL) return (AttendanceVerdict){0};

    session->attendance.proven |= terminal_has_answered(session->terminal);
    if (session->attendance.proven) show_confirm(&session->show);
    AttendanceVerdict verdict =
        attendance_judge(&session->attendance, settings, scene && scene->is_game, now);
    if (verdict.warning) session->show.mail.notice = verdict.warning;
    if (verdict.absent) end(session, ENDING_IDLE);
    if (link_silence(session->pacer.link, now) > (uint64_t)settings->stall_seconds * SECOND)
        end(session, ENDING_STALLED);
    return verdict;
}

static void session_free(Session *session)
{
    show_free(&session->show);
    if (session->terminal) terminal_destroy(session->terminal);
    if (session->pacer.link) link_destroy(session->pacer.link);
    free(session);
}

static void on_closed(uv_handle_t *timer)
{
    session_free(CONTAINER_OF(timer, Session, timer));
}

static void wind_down(Session *session, uint64_t now)
{
    if (session->transport && !session->drain_until) {
        Buffer *out = &session->show.frame.out;
        terminal_close(session->terminal, out);
        farewell_print(out, session->ending, &session->show.current);
        flush(session, now);
        session->drain_until = now + DRAIN_WAIT;
    }
    if (session->transport && now < session->drain_until &&
        terminal_owes_reply(session->terminal)) {
        wake_at(session, session->drain_until);
        return;
    }
    if (session->transport)
        session->transport->ops->close(session->transport, farewell_status(session->ending));
    session->transport = NULL;
    log_event(LOG_LEVEL_INFO,
              "session %" PRIu64 " ended (%s%s) after %" PRIu64 " s, %" PRIu64 " frames, %" PRIu64
              " bytes",
              session->number, farewell_reason(session->ending), session->gone_reason,
              (now - session->started_at) / SECOND, session->frames, session->bytes);
    list_remove(&session->node);
    session->venue->session_count--;
    uv_close((uv_handle_t *)&session->timer, on_closed);
}

static void update(Session *session)
{
    if (uv_is_closing((uv_handle_t *)&session->timer)) return;
    uint64_t now = clock_now();
    if (terminal_deadline(session->terminal) <= now) terminal_poll(session->terminal, now);
    if (session->show.busy) return; /* on_frame_done comes back here */

    AttendanceVerdict verdict = {0};
    if (session->ending == ENDING_NONE) verdict = check_presence(session, now);
    if (session->ending != ENDING_NONE)
        wind_down(session, now);
    else if (show_scene(&session->show))
        schedule(session, verdict.thrifty, now);
    else
        wake_at(session, now + CHECK_PERIOD);
}

static void on_key(void *owner, const InputEvent *event)
{
    Session *session = owner;
    uint64_t now = clock_now();
    InputEvent aged = *event;
    aged.age_ticks = (int)(pacer_input_age(&session->pacer, now) * TICKS_PER_SECOND / SECOND);
    show_post_input(&session->show, &aged, now);
    session->attendance.proven = true;
    session->attendance.last_key = now;
    if (event->action != INPUT_PRESS || session->pressed) return;
    session->pressed = true;
    if (session->show.busy && pacer_allow_prompt(&session->pacer, now))
        pool_hurry(session->venue->pool, &session->show.frame.job);
}

static void on_shown(void *owner, uint32_t mark)
{
    pacer_shown(&((Session *)owner)->pacer, mark, clock_now());
}

static void set_size(void *owner, int cols, int rows)
{
    Session *session = owner;
    if (cols <= 0 || rows <= 0) return;
    session->cols = MIN(cols, SIDE_MOST);
    session->rows = MIN(rows, SIDE_MOST);
    session->repaint = true;
}

static void on_measured(void *owner, int cols, int rows)
{
    const Session *session = owner;
    if (cols != session->cols || rows != session->rows) set_size(owner, cols, rows);
}

static void on_input(void *owner, const uint8_t *bytes, size_t count)
{
    terminal_feed(((Session *)owner)->terminal, bytes, count, clock_now());
    update(owner);
}

static void on_resized(void *owner, int cols, int rows)
{
    set_size(owner, cols, rows);
    update(owner);
}

static void on_room(void *owner)
{
    Session *session = owner;
    if (session->blocked) link_unblocked(session->pacer.link, clock_now());
    session->blocked = false;
    update(session);
}

static void on_gone(void *owner, const char *reason)
{
    Session *session = owner;
    if (session->ending == ENDING_NONE) {
        session->ending = ENDING_GONE;
        snprintf(session->gone_reason, sizeof session->gone_reason, ": %s", reason);
    }
    session->transport = NULL;
    update(session);
}

static void on_reply(void *owner, Reply *reply)
{
    show_post_reply(&((Session *)owner)->show, reply);
    update(owner);
}

static Session *session_create(Venue *venue, const Visit *visit, uint64_t now)
{
    static const TerminalEvents EVENTS = {
        .input = on_key, .shown = on_shown, .measured = on_measured};
    Session *session = calloc(1, sizeof *session);
    if (!session) return NULL;
    session->venue = venue;
    session->started_at = now;
    session->attendance = (Attendance){.proven = visit->door != DOOR_TELNET, .last_key = now};
    session->terminal = terminal_create(&visit->hints, &EVENTS, session);
    session->pacer.link = link_create(now);
    DeskClient *desk =
        desk_join(venue->desk, visit->signed_in ? visit->player_key : NULL, on_reply, session);
    if (show_init(&session->show, venue, visit->door, desk, on_frame_done) && session->terminal &&
        session->pacer.link)
        return session;
    session_free(session);
    return NULL;
}

bool session_start(Venue *venue, Transport *transport, const Visit *visit, const Route *route)
{
    static const TransportEvents EVENTS = {
        .input = on_input, .resized = on_resized, .room = on_room, .gone = on_gone};
    uint64_t now = clock_now();
    Session *session = session_create(venue, visit, now);
    if (!session) return false;
    session->transport = transport;
    transport->events = &EVENTS;
    transport->owner = session;
    uv_timer_init(venue->loop, &session->timer);
    list_append(&venue->sessions, &session->node);
    venue->session_count++;
    venue->counters->visits[visit->door]++;
    session->number = ++venue->sessions_started;

    set_size(session, USUAL_COLS, USUAL_ROWS);
    set_size(session, visit->cols, visit->rows);
    show_book(&session->show, &(StageWishes){.open = route->scene, .seed = route->seed},
              session->attendance.proven);
    log_event(LOG_LEVEL_INFO, "session %" PRIu64 " began: %s from %s, %s, %dx%d, terminal \"%s\"",
              session->number, DOOR_NAMES[visit->door], visit->address, route->scene->name,
              session->cols, session->rows, visit->hints.term);
    terminal_open(session->terminal, now, &session->show.frame.out);
    flush(session, now);
    update(session);
    return true;
}

void sessions_wake(Venue *venue)
{
    LIST_EACH (node, &venue->sessions) {
        Session *session = CONTAINER_OF(node, Session, node);
        if (session->show.next.type) update(session);
    }
}

void sessions_stop(Venue *venue)
{
    LIST_EACH (node, &venue->sessions) {
        Session *session = CONTAINER_OF(node, Session, node);
        end(session, ENDING_SHUTDOWN);
        update(session);
    }
}
