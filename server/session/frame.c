#include "server/session/frame.h"

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/canvas/label.h"
#include "server/base/clock.h"

/* After a gap longer than both of these the scene loses the rest, so that nobody dies in a part
 * they never saw. */
enum { CATCH_UP_TICKS = TICKS_PER_SECOND / 2, CATCH_UP_PERIODS = 2 };

/* A job that waited this long for a worker tells its scene that the load is full. */
constexpr uint64_t FULL_LOAD_WAIT = 60 * MILLISECOND;

static bool is_too_small(const FrameOrder *order)
{
    return order->cols < COLS_LEAST || order->rows < ROWS_LEAST;
}

static void advance_to(Frame *frame, uint64_t moment)
{
    uint64_t tick = ((moment - frame->epoch) * TICKS_PER_SECOND + SECOND / 2) / SECOND;
    if (tick <= frame->tick) return;
    uint64_t most =
        MAX(CATCH_UP_PERIODS * frame->order.period * TICKS_PER_SECOND / SECOND, CATCH_UP_TICKS);
    if (!is_too_small(&frame->order) && !frame->was_too_small)
        stage_advance(frame->stage, (int)MIN(tick - frame->tick, most));
    frame->tick = tick;
}

static void deliver_mail(Frame *frame)
{
    Mail *mail = &frame->mail;
    for (int i = 0; i < mail->input_count; i++) {
        advance_to(frame, MAX(mail->inputs[i].at, frame->epoch));
        stage_event(frame->stage, &mail->inputs[i].event);
    }
    for (int i = 0; i < mail->reply_count; i++) stage_reply(frame->stage, mail->replies[i]);
    if (mail->recommend_ssh) stage_recommend_ssh(frame->stage);
    if (mail->notice) stage_notify(frame->stage, mail->notice);
    mail_clear(mail);
}

EncoderSetup frame_placement(int cols, int rows)
{
    EncoderSetup setup = {.cols = MIN(cols, COLS_MOST), .rows = MIN(rows, ROWS_MOST)};
    setup.left = (cols - setup.cols) / 2;
    setup.top = (rows - setup.rows) / 2;
    return setup;
}

/* A new size always comes with `repaint`, so only the mode needs comparing. */
static bool same_mode(const EncoderSetup *a, const EncoderSetup *b)
{
    return a->look.colors == b->look.colors && a->look.glyphs == b->look.glyphs &&
           a->savers.repeat == b->savers.repeat && a->savers.erase == b->savers.erase &&
           a->savers.shift == b->savers.shift;
}

static bool prepare_encoder(Frame *frame)
{
    const FrameOrder *order = &frame->order;
    EncoderSetup setup = frame_placement(order->cols, order->rows);
    setup.look = stage_look(frame->stage, order->caps.look);
    setup.savers = order->caps.savers;
    setup.vivid = true;
    setup.isa = isa_best();
    if (frame->encoder && !order->repaint && same_mode(&setup, &frame->encoding)) {
        if (order->top_row_spoilt && setup.top == 0) encoder_forget_row(frame->encoder, 0);
        return true;
    }
    encoder_destroy(frame->encoder);
    frame->encoding = setup;
    frame->encoder = encoder_create(&setup);
    return frame->encoder;
}

static void draw_too_small(Canvas *canvas)
{
    draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, 0x000000);
    label_print(canvas, 0, 0, (LabelStyle){.fg = LABEL_INK, .bg = 0x000000},
                canvas->cols < COLS_LEAST ? "Needs %dx%d" : "Window needs %dx%d", COLS_LEAST,
                ROWS_LEAST);
}

static EncodeResult paint(Frame *frame, Workbench *bench, uint64_t waited)
{
    const EncoderSetup *encoding = &frame->encoding;
    if (!prepare_encoder(frame) ||
        !canvas_begin(&bench->canvas, encoding->cols, encoding->rows, encoding->look))
        return ENCODE_NO_MEMORY;
    bench->canvas.load = (float)MIN(waited, FULL_LOAD_WAIT) / FULL_LOAD_WAIT;
    stage_set_figures(frame->stage, frame->order.figures);
    if (is_too_small(&frame->order))
        draw_too_small(&bench->canvas);
    else
        stage_draw(frame->stage, &bench->canvas);
    encoder_set_effort(frame->encoder, frame->order.effort);
    return encoder_encode(frame->encoder, bench->encoder_scratch, &bench->canvas,
                          frame->order.budget, &frame->out);
}

/* It wakes well within the catch-up limit, which also keeps notices and figures fresh. */
static uint64_t still_until(const Frame *frame)
{
    int ticks = frame->order.draw ? stage_still_ticks(frame->stage) : 0;
    if (ticks <= 0) return 0;
    return frame->epoch +
           (frame->tick + MIN(ticks, CATCH_UP_TICKS / 2)) * SECOND / TICKS_PER_SECOND;
}

static void run(Job *job, Workbench *bench)
{
    Frame *frame = CONTAINER_OF(job, Frame, job);
    const FrameOrder *order = &frame->order;
    uint64_t started = clock_now();
    frame->shown_at = started > order->at + order->period ? started : order->at;
    frame->result = ENCODE_NO_MEMORY;

    frame->opened = order->open && stage_open(frame->stage, order->open, order->setup);
    if (order->open && !frame->opened) return;
    if (frame->opened) {
        frame->epoch = frame->shown_at;
        frame->tick = 0;
    }
    /* A key acts at the next step, so its frame lies one tick ahead or it would not show it. */
    if (order->answers_key) frame->shown_at += SECOND / TICKS_PER_SECOND + 1;
    deliver_mail(frame);
    advance_to(frame, MAX(frame->shown_at, frame->epoch));

    frame->result = order->draw ? paint(frame, bench, started - job->queued_at) : ENCODE_WAITING;
    frame->at_rest =
        frame->result == ENCODE_SETTLED && (is_too_small(order) || stage_is_still(frame->stage));
    frame->was_too_small = is_too_small(order);
    frame->still_until = still_until(frame);
}

bool frame_init(Frame *frame, void (*done)(Job *job), uint64_t now)
{
    *frame = (Frame){.job = {.run = run, .done = done}, .stage = stage_create(), .epoch = now};
    return frame->stage;
}

void frame_free(Frame *frame)
{
    mail_clear(&frame->mail);
    stage_destroy(frame->stage);
    encoder_destroy(frame->encoder);
    buffer_free(&frame->out);
}

void mail_clear(Mail *mail)
{
    while (mail->reply_count) reply_destroy(mail->replies[--mail->reply_count]);
    mail->input_count = 0;
    mail->notice = nullptr;
    mail->recommend_ssh = false;
}
