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
#include "server/session/last_call.h"
#include "server/session/playout.h"

enum { USUAL_COLS = 80, USUAL_ROWS = 24 };

constexpr uint64_t GOODBYE_WAIT = 2 * SECOND; /* for the terminal's last answers */

typedef struct Session {
    TAILQ_ENTRY(Session) in_venue;
    uv_timer_t timer;
    Playout playout;
    Attendance attendance;
    LastCall last_call;
    uint64_t number, started_at;

    bool has_new_hints; /* they wait for the worker to give the output back */
    TerminalHints new_hints;

    Ending ending;
    char gone_reason[48];
    uint64_t goodbye_until; /* set once the terminal is restored */
} Session;

static void end(Session *session, Ending ending)
{
    if (session->ending == ENDING_NONE) session->ending = ending;
}

/* A web crawler looks like curl, so a stream has a new world made only by naming its seed. */
static bool earns_worlds(const Session *session)
{
    return session->attendance.proven && !session->playout.show.unattended;
}

static AttendanceVerdict check_presence(Session *session, uint64_t now)
{
    Playout *playout = &session->playout;
    const Settings *settings = playout->venue->settings;
    if (playout->show.door == DOOR_LOCAL) return (AttendanceVerdict){};

    session->attendance.proven |= terminal_has_answered(playout->terminal);
    if (earns_worlds(session)) show_confirm(&playout->show);
    const SceneType *scene = show_scene(&playout->show);
    bool in_game = scene && scene->is_game && !playout->show.unattended;
    AttendanceVerdict verdict = attendance_judge(&session->attendance, settings, in_game, now);
    if (verdict.warning) playout->show.mail.notice = verdict.warning;
    if (verdict.absent) end(session, playout->show.unattended ? ENDING_TIME_UP : ENDING_IDLE);
    if (link_silence(playout->pacer.link, now) > (uint64_t)settings->stall_seconds * SECOND)
        end(session, ENDING_STALLED);
    return verdict;
}

/* Windows' telnet.exe is the usual case, and the same machine has a good ssh. */
static void recommend_ssh(Playout *playout)
{
    if (playout->show.door == DOOR_TELNET && playout->venue->ssh_port[0] &&
        terminal_caps(playout->terminal).look.glyphs == GLYPHS_ASCII)
        playout->show.mail.recommend_ssh = true;
}

static void check_last_call(Session *session, uint64_t now)
{
    Show *show = &session->playout.show;
    if (!show->venue->counters->draining) return;
    SceneStatus status = show->unattended ? (SceneStatus){} : stage_status(show->frame.stage);
    LastCallVerdict verdict =
        last_call_judge(&session->last_call, status, show->venue->stops_at, now);
    if (verdict.notice) show->mail.notice = verdict.notice;
    if (verdict.must_leave) end(session, ENDING_SHUTDOWN);
}

static void take_new_hints(Session *session, uint64_t now)
{
    Playout *playout = &session->playout;
    session->has_new_hints = false;
    playout->repaint |=
        terminal_rehint(playout->terminal, &session->new_hints, now, playout_output(playout));
    playout_send_marked(playout, now, now);
    recommend_ssh(playout);
}

static void session_free(Session *session)
{
    Playout *playout = &session->playout;
    show_free(&playout->show);
    if (playout->terminal) terminal_destroy(playout->terminal);
    if (playout->pacer.link) link_destroy(playout->pacer.link);
    free(session);
}

static void on_closed(uv_handle_t *timer)
{
    session_free(CONTAINER_OF(timer, Session, timer));
}

/* Gives the screen back and waits for the answers that are out. Returns whether that is over. */
static bool say_goodbye(Session *session, uint64_t now)
{
    Playout *playout = &session->playout;
    show_close(&playout->show); /* a last score must not wait for a silent terminal */
    if (!playout->transport) return true;
    if (!session->goodbye_until) {
        terminal_close(playout->terminal, playout_output(playout));
        farewell_print(playout_output(playout), session->ending, &playout->show.current);
        playout_send(playout, now);
        session->goodbye_until = now + GOODBYE_WAIT;
    }
    return now >= session->goodbye_until || !terminal_owes_reply(playout->terminal);
}

static void session_close(Session *session, uint64_t now)
{
    Playout *playout = &session->playout;
    if (playout->transport)
        playout->transport->ops->close(playout->transport, farewell_status(session->ending));
    log_event(LOG_LEVEL_INFO,
              "session %" PRIu64 " ended (%s%s) after %" PRIu64 " s, %" PRIu64 " frames, %" PRIu64
              " bytes",
              session->number, farewell_reason(session->ending), session->gone_reason,
              (now - session->started_at) / SECOND, playout->frames_sent, playout->bytes_sent);
    TAILQ_REMOVE(&playout->venue->sessions, session, in_venue);
    playout->venue->session_count--;
    uv_close((uv_handle_t *)&session->timer, on_closed);
}

static void on_timer(uv_timer_t *timer);

static void wake_at(Session *session, uint64_t at, uint64_t now)
{
    at = MIN(at, terminal_deadline(session->playout.terminal));
    /* By the loop's own time, so that sessions which are due together wake together. */
    uint64_t wait = at > now ? at / MILLISECOND + 1 - uv_now(session->timer.loop) : 0;
    uv_timer_start(&session->timer, on_timer, wait, 0);
}

static void update(Session *session)
{
    Playout *playout = &session->playout;
    if (uv_is_closing((uv_handle_t *)&session->timer)) return;
    uint64_t now = clock_now();
    if (terminal_deadline(playout->terminal) <= now) terminal_poll(playout->terminal, now);
    if (playout->show.busy) return; /* on_frame_done comes back here */

    AttendanceVerdict verdict = {};
    if (session->ending == ENDING_NONE) verdict = check_presence(session, now);
    if (session->ending == ENDING_NONE) check_last_call(session, now);
    if (session->ending == ENDING_NONE) {
        if (session->has_new_hints) take_new_hints(session, now);
        wake_at(session, playout_schedule(playout, verdict.thrifty, now), now);
    } else if (say_goodbye(session, now)) {
        session_close(session, now);
    } else {
        wake_at(session, session->goodbye_until, now);
    }
}

static void on_timer(uv_timer_t *timer)
{
    update(CONTAINER_OF(timer, Session, timer));
}

static void tell_showing(const Playout *playout)
{
    Transport *transport = playout->transport;
    const Booking *current = &playout->show.current;
    if (transport && transport->ops->showing)
        transport->ops->showing(transport, current->type->name, current->seed.text);
}

static void on_frame_done(Job *job)
{
    Session *session = CONTAINER_OF(job, Session, playout.show.frame.job);
    ShowOutcome outcome = playout_finish(&session->playout, clock_now());
    if (session->playout.show.frame.opened) tell_showing(&session->playout);
    if (outcome != SHOW_GOES_ON)
        end(session, outcome == SHOW_LEFT ? ENDING_LEFT : ENDING_NO_MEMORY);
    update(session);
}

static void on_key(void *owner, const InputEvent *event)
{
    Session *session = owner;
    session->attendance.proven = true;
    session->attendance.last_key = clock_now();
    playout_input(&session->playout, event, session->attendance.last_key);
}

static void on_shown(void *owner, uint32_t mark)
{
    Session *session = owner;
    pacer_shown(&session->playout.pacer, mark, clock_now());
}

static void on_measured(void *owner, int cols, int rows)
{
    Playout *playout = &((Session *)owner)->playout;
    if (cols != playout->cols || rows != playout->rows) playout_resize(playout, cols, rows);
}

static void on_input(void *owner, const uint8_t *bytes, size_t count)
{
    Session *session = owner;
    terminal_feed(session->playout.terminal, bytes, count, clock_now());
    update(session);
}

static void on_resized(void *owner, int cols, int rows)
{
    Session *session = owner;
    playout_resize(&session->playout, cols, rows);
    update(session);
}

static void on_hinted(void *owner, const TerminalHints *hints)
{
    Session *session = owner;
    session->new_hints = *hints;
    session->has_new_hints = true;
    update(session);
}

static void on_room(void *owner)
{
    Session *session = owner;
    playout_room(&session->playout, clock_now());
    update(session);
}

static void on_gone(void *owner, const char *reason)
{
    Session *session = owner;
    if (session->ending == ENDING_NONE)
        snprintf(session->gone_reason, sizeof session->gone_reason, ": %s", reason);
    end(session, ENDING_GONE);
    session->playout.transport = nullptr;
    update(session);
}

static void on_reply(void *owner, Reply *reply)
{
    Session *session = owner;
    show_post_reply(&session->playout.show, reply);
    update(session);
}

static Session *session_create(Venue *venue, const Visit *visit, uint64_t now)
{
    static const TerminalEvents EVENTS = {
        .input = on_key, .shown = on_shown, .measured = on_measured};
    Session *session = calloc(1, sizeof *session);
    if (!session) return nullptr;
    session->started_at = now;
    session->attendance = (Attendance){.proven = visit->door != DOOR_TELNET, .last_key = now};

    Playout *playout = &session->playout;
    playout->venue = venue;
    playout->fps_wanted = visit->fps;
    playout->terminal = terminal_create(&visit->hints, &EVENTS, session);
    playout->pacer.link = link_create(now);
    playout_resize(playout, USUAL_COLS, USUAL_ROWS);
    playout_resize(playout, visit->cols, visit->rows);
    DeskClient *desk =
        desk_join(venue->desk, visit->signed_in ? visit->player_key : nullptr, on_reply, session);
    if (show_init(&playout->show, venue, visit, desk, on_frame_done) && playout->terminal &&
        playout->pacer.link)
        return session;
    session_free(session);
    return nullptr;
}

bool session_start(Venue *venue, Transport *transport, const Visit *visit, const Route *route)
{
    static const TransportEvents EVENTS = {.input = on_input,
                                           .resized = on_resized,
                                           .hinted = on_hinted,
                                           .room = on_room,
                                           .gone = on_gone};
    uint64_t now = clock_now();
    Session *session = session_create(venue, visit, now);
    if (!session) return false;
    Playout *playout = &session->playout;
    playout->transport = transport;
    transport->events = &EVENTS;
    transport->owner = session;
    uv_timer_init(venue->loop, &session->timer);
    TAILQ_INSERT_TAIL(&venue->sessions, session, in_venue);
    venue->session_count++;
    venue->counters->visits[visit->door]++;
    session->number = ++venue->sessions_started;
    log_event(LOG_LEVEL_INFO, "session %" PRIu64 " began: %s from %s, %s, %dx%d, terminal \"%s\"",
              session->number, DOOR_NAMES[visit->door], visit->address, route->scene->name,
              playout->cols, playout->rows, visit->hints.term);

    show_book(&playout->show, &(StageWishes){.open = route->scene, .seed = route->seed},
              earns_worlds(session));
    terminal_open(playout->terminal, now, playout_output(playout));
    playout_send_marked(playout, now, now);
    recommend_ssh(playout);
    update(session);
    return true;
}

void sessions_wake(Venue *venue)
{
    for (Session *session = TAILQ_FIRST(&venue->sessions), *next; session; session = next) {
        next = TAILQ_NEXT(session, in_venue);
        if (session->playout.show.next.type) update(session);
    }
}

void sessions_stop(Venue *venue)
{
    for (Session *session = TAILQ_FIRST(&venue->sessions), *next; session; session = next) {
        next = TAILQ_NEXT(session, in_venue);
        end(session, ENDING_SHUTDOWN);
        update(session);
    }
}
