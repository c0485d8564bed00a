#include "server/session/playout.h"

#include "common/base/numbers.h"
#include "server/base/clock.h"

enum {
    SIDE_MOST = 9999, /* cells; a cursor position has at most four digits */
    THRIFTY_CELL_BYTES = 1,
};

constexpr uint64_t CHECK_PERIOD = SECOND; /* for deadlines and the size, at rest too */
constexpr uint64_t FIGURES_PERIOD = SECOND / 2;
constexpr uint64_t INPUT_WAIT = 40 * MILLISECOND; /* for a frame to ride on */

/* Shares of the workers' time, past which the encoder takes less trouble. */
constexpr float LIGHT_LOAD = 0.2f;
constexpr float HEAVY_LOAD = 0.4f;

Buffer *playout_output(Playout *playout)
{
    return &playout->show.frame.out;
}

void playout_send(Playout *playout, uint64_t now)
{
    Venue *venue = playout->venue;
    Buffer *out = playout_output(playout);
    if (out->failed) buffer_free(out); /* half an escape sequence is worse than none */
    if (playout->transport && out->size) {
        playout->transport->ops->write(playout->transport, out->bytes, out->size);
        playout->bytes_sent += out->size;
        venue->counters->bytes_sent += out->size;
        if (venue->settings->total_rate_kbit)
            bandwidth_spend(&venue->bandwidth, out->size,
                            rate_from_kbit(venue->settings->total_rate_kbit), now);
    }
    out->size = 0;
}

void playout_send_marked(Playout *playout, uint64_t moment, uint64_t now)
{
    Buffer *out = playout_output(playout);
    if (out->size == 0) return;
    bool marked = terminal_mark(playout->terminal, playout->pacer.mark + 1, out);
    pacer_sent(&playout->pacer, moment, marked, out->size, now);
    playout_send(playout, now);
}

ShowOutcome playout_finish(Playout *playout, uint64_t now)
{
    Frame *frame = &playout->show.frame;
    Counters *counters = playout->venue->counters;
    ShowOutcome outcome = show_finish(&playout->show);
    playout->at_rest = frame->at_rest;
    if (frame->order.draw) histogram_add(&counters->frame_time, frame->job.took);
    if (frame->result == ENCODE_CHANGED) {
        playout->frames_sent++;
        counters->frames_sent++;
    } else if (frame->order.answers_key) {
        pacer_unchanged(&playout->pacer);
    }
    if (outcome == SHOW_NO_MEMORY) buffer_free(&frame->out);
    playout_send_marked(playout, frame->shown_at, now);
    return outcome;
}

static bool answers_key(const Playout *playout)
{
    return playout->pressed && show_scene(&playout->show)->is_game;
}

static int frame_rate(const Playout *playout)
{
    int most = playout->venue->settings->fps;
    return playout->fps_wanted ? MIN(playout->fps_wanted, most) : most;
}

static PacerWish wish_for_frame(Playout *playout, bool thrifty, uint64_t now)
{
    Venue *venue = playout->venue;
    const Settings *settings = venue->settings;
    EncoderSetup picture = frame_placement(playout->cols, playout->rows);
    PacerWish wish = {.fps = frame_rate(playout),
                      .cells = MAX(picture.cols * picture.rows, COLS_LEAST * ROWS_LEAST),
                      .prompt = answers_key(playout)};
    /* A key's frame must not put off a change that is due just after it. */
    const Frame *last = &playout->show.frame;
    wish.prompt |= last->still_until && last->order.answers_key;
    /* With fewer frames than the server's, more has moved in each. */
    int paid_fps = MIN(settings->fps, 2 * wish.fps);
    uint64_t cells_a_second = (uint64_t)wish.cells * (uint64_t)paid_fps;
    wish.rate = settings->rate_kbit ? rate_from_kbit(settings->rate_kbit)
                                    : USUAL_CELL_BYTES * cells_a_second;
    if (thrifty) wish.rate = MIN(wish.rate, THRIFTY_CELL_BYTES * cells_a_second);
    if (settings->total_rate_kbit) {
        uint64_t ceiling = rate_from_kbit(settings->total_rate_kbit);
        uint64_t share = bandwidth_share(&venue->bandwidth, ceiling, venue->session_count, now);
        /* Rare frames may not be larger for it, or each would shut the meter for everybody. */
        wish.rate = MIN(wish.rate, share * MIN(wish.fps, PACER_FPS_LEAST) / PACER_FPS_LEAST + 1);
        wish.not_before = meter_opens_at(&venue->bandwidth.meter);
    }
    return wish;
}

static Figures figures_to_show(Playout *playout, uint64_t now)
{
    if (now - playout->figures_at >= FIGURES_PERIOD) {
        LinkStats stats = link_stats(playout->pacer.link, now);
        playout->figures_at = now;
        playout->figures = (Figures){.fps = stats.fps,
                                     .kbit_per_second = stats.kbit_per_second,
                                     .round_trip_ms = stats.round_trip_ms,
                                     .terminal = terminal_caps(playout->terminal).name};
    }
    return playout->figures;
}

static void speak(Playout *playout, uint64_t now)
{
    const SceneType *scene = show_scene(&playout->show);
    playout->spoke_at = now;
    TerminalWants wants = {.mouse = scene->wants_mouse, .key_releases = scene->wants_key_releases};
    playout->top_row_spoilt |=
        terminal_speak(playout->terminal, wants, now, playout_output(playout));
}

/* Idle CPU time is spent where bytes are short, since only there does the gain show. */
static Effort choose_effort(float load, size_t budget, size_t cells)
{
    if (load > HEAVY_LOAD) return EFFORT_LOW;
    return load < LIGHT_LOAD ? effort_for_budget(budget, cells) : EFFORT_USUAL;
}

static void start_frame(Playout *playout, PacerPlan plan, uint64_t now)
{
    EncoderSetup picture = frame_placement(playout->cols, playout->rows);
    if (playout->repaint && (picture.cols < playout->cols || picture.rows < playout->rows))
        terminal_clear(playout_output(playout));
    speak(playout, now);

    Pacer *pacer = &playout->pacer;
    if (!playout->at_rest && !playout->show.frame.still_until)
        playout->venue->counters->frames_skipped +=
            pacer_frames_missed(pacer, frame_rate(playout), now);
    bool is_first = !playout->show.current.type;
    Urgency urgency = is_first || (playout->pressed && pacer_allow_prompt(pacer, now))
                          ? URGENCY_INPUT
                      : show_scene(&playout->show)->is_game ? URGENCY_GAME
                                                            : URGENCY_PICTURE;
    FrameOrder order = {.at = pacer_begin(pacer, plan, now),
                        .period = pacer->period,
                        .draw = true,
                        .answers_key = answers_key(playout),
                        .cols = playout->cols,
                        .rows = playout->rows,
                        .caps = terminal_caps(playout->terminal),
                        .repaint = playout->repaint,
                        .top_row_spoilt = playout->top_row_spoilt,
                        .budget = plan.budget,
                        .effort = choose_effort(pool_load(playout->venue->pool, now), plan.budget,
                                                (size_t)picture.cols * (size_t)picture.rows),
                        .figures = figures_to_show(playout, now)};
    playout->repaint = playout->top_row_spoilt = playout->pressed = false;
    show_start(&playout->show, order, urgency);
}

/* At rest only the terminal is looked after. A one-way client still gets a few bytes, since only a
 * failed write shows that it has gone. Returns false if a frame is needed after all. */
static bool stay_at_rest(Playout *playout, uint64_t now)
{
    Look look = terminal_caps(playout->terminal).look, drawn = playout->show.frame.order.caps.look;
    if (playout->repaint || look.colors != drawn.colors || look.glyphs != drawn.glyphs)
        return false;
    if (now >= playout->spoke_at + CHECK_PERIOD &&
        playout->transport->ops->has_room(playout->transport)) {
        speak(playout, now);
        playout_send_marked(playout, now, now);
    }
    return !playout->top_row_spoilt;
}

uint64_t playout_schedule(Playout *playout, bool thrifty, uint64_t now)
{
    if (!show_scene(&playout->show)) return now + CHECK_PERIOD;
    bool news = show_has_news(&playout->show);
    if (playout->at_rest && !news && stay_at_rest(playout, now)) return now + CHECK_PERIOD;

    uint64_t still_until = pacer_beat(&playout->pacer, playout->show.frame.still_until);
    if (now < still_until && !news && !playout->repaint) return still_until;

    PacerPlan plan = pacer_plan(&playout->pacer, wish_for_frame(playout, thrifty, now), now);
    if (plan.at <= now && !playout->transport->ops->has_room(playout->transport)) {
        if (!playout->blocked) link_blocked(playout->pacer.link, now);
        playout->blocked = true;
        plan.at = NEVER;
    }
    if (plan.at <= now) {
        start_frame(playout, plan, now);
    } else if (news && plan.at > now + INPUT_WAIT && pacer_allow_prompt(&playout->pacer, now)) {
        /* The link is behind, but keys act at once: a job that draws nothing takes them. */
        FrameOrder order = {.at = now,
                            .period = playout->pacer.period,
                            .cols = playout->cols,
                            .rows = playout->rows};
        show_start(&playout->show, order, URGENCY_INPUT);
    } else {
        return MIN(plan.at, now + (news ? INPUT_WAIT : CHECK_PERIOD));
    }
    return now + CHECK_PERIOD;
}

void playout_input(Playout *playout, const InputEvent *event, uint64_t now)
{
    InputEvent aged = *event;
    aged.age_ticks = (int)(pacer_input_age(&playout->pacer, now) * TICKS_PER_SECOND / SECOND);
    if (input_is_mouse(event)) {
        EncoderSetup picture = frame_placement(playout->cols, playout->rows);
        aged.col -= picture.left;
        aged.row -= picture.top;
    }
    show_post_input(&playout->show, &aged, now);
    if (event->action != INPUT_PRESS || playout->pressed) return;
    playout->pressed = true;
    if (playout->show.busy && pacer_allow_prompt(&playout->pacer, now))
        pool_hurry(playout->venue->pool, &playout->show.frame.job);
}

void playout_room(Playout *playout, uint64_t now)
{
    if (playout->blocked) link_unblocked(playout->pacer.link, now);
    playout->blocked = false;
}

void playout_resize(Playout *playout, int cols, int rows)
{
    if (cols <= 0 || rows <= 0) return;
    playout->cols = MIN(cols, SIDE_MOST);
    playout->rows = MIN(rows, SIDE_MOST);
    playout->repaint = true;
}
