#include "server/media/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/term/encoder.h"
#include "server/base/clock.h"
#include "server/media/json.h"

/* Hides the cursor, turns autowrap off for the encoder and clears the screen; and the way back. */
#define TAKE_SCREEN "\033[?25l\033[?7l\033[m\033[2J"
#define GIVE_BACK_SCREEN "\033[m\033[?7h\033[?25h"

/* CAN ends a sequence that was cut in two. */
#define FAREWELL "\030" FRAME_END GIVE_BACK_SCREEN "\033[9999H\r\n"

enum {
    STILL_CELL_BYTES = 64, /* more than two pens and a glyph */
    SLACK_SHARES = 2,      /* how far the stream may be ahead of its rate, or behind it */
    RESERVE_FRAMES = 32,   /* over which that slack is first saved up */
    CAST_TIME_DIGITS = 9,
};

struct Recorder {
    RecorderSetup setup;
    Output *output;
    Encoder *encoder;
    EncoderScratch *scratch;
    Buffer ansi, line;
    int64_t frames;
    int64_t share;     /* bytes a frame */
    int64_t credit;    /* bytes that the rate has allowed and the stream has not used */
    int64_t budget;    /* for the encoder's next turn: shares, less empty frames */
    int64_t last_size; /* of the last frame that it had a turn at */
    uint64_t next_frame_at;
};

static int64_t frame_share(const RecorderSetup *setup)
{
    if (setup->rate_kbit) return (int64_t)setup->rate_kbit * 1000 / 8 / setup->fps;
    return (int64_t)setup->cols * setup->rows *
               (setup->frames == 1 ? STILL_CELL_BYTES : USUAL_CELL_BYTES) +
           RECORDER_FRAME_BYTES_MIN;
}

/* Nobody knows which terminal will play this, but one that draws blocks can move them, and one with
 * true colour erases in it. */
static Savers common_savers(Look look)
{
    return (Savers){.shift = look.glyphs != GLYPHS_ASCII, .erase = look.colors == COLORS_TRUE};
}

Recorder *recorder_create(const RecorderSetup *setup, Output *output, Error *error)
{
    Recorder *recorder = malloc(sizeof *recorder);
    if (recorder) {
        EncoderSetup screen = {.cols = setup->cols,
                               .rows = setup->rows,
                               .look = setup->look,
                               .savers = common_savers(setup->look),
                               .vivid = setup->vivid,
                               .isa = isa_best()};
        *recorder = (Recorder){.setup = *setup,
                               .output = output,
                               .encoder = encoder_create(&screen),
                               .scratch = encoder_scratch_create(),
                               .share = frame_share(setup)};
        Effort effort =
            effort_for_budget((size_t)recorder->share, (size_t)setup->cols * setup->rows);
        if (recorder->encoder) encoder_set_effort(recorder->encoder, effort);
        if (recorder->encoder && recorder->scratch) return recorder;
    }
    recorder_destroy(recorder);
    error_set(error, "out of memory");
    return nullptr;
}

void recorder_destroy(Recorder *recorder)
{
    if (!recorder) return;
    if (recorder->encoder) encoder_destroy(recorder->encoder);
    if (recorder->scratch) encoder_scratch_destroy(recorder->scratch);
    buffer_free(&recorder->ansi);
    buffer_free(&recorder->line);
    free(recorder);
}

static void wrap_as_cast(Recorder *recorder)
{
    const RecorderSetup *setup = &recorder->setup;
    recorder->line.size = 0;
    if (recorder->frames == 0)
        json_append_line(&recorder->line,
                         json_pack("{si si si ss s{ss}}", "version", 2, "width", setup->cols,
                                   "height", setup->rows, "title", setup->cast_title, "env", "TERM",
                                   "xterm-256color"),
                         0);
    json_append_line(&recorder->line,
                     json_pack("[fss%]", (double)recorder->frames / setup->fps, "o",
                               (const char *)recorder->ansi.bytes, recorder->ansi.size),
                     JSON_REAL_PRECISION(CAST_TIME_DIGITS));
}

static bool flush(Recorder *recorder, Error *error)
{
    const Buffer *bytes = &recorder->ansi;
    if (recorder->setup.cast_title && !bytes->failed) {
        wrap_as_cast(recorder);
        bytes = &recorder->line;
    }
    if (bytes->failed) return error_set(error, "out of memory");
    return output_write(recorder->output, bytes->bytes, bytes->size, error);
}

static void keep_pace(Recorder *recorder)
{
    uint64_t now = clock_now(), period = SECOND / recorder->setup.fps;
    if (recorder->next_frame_at > now) uv_sleep((recorder->next_frame_at - now) / MILLISECOND);
    if (recorder->next_frame_at + period < now) recorder->next_frame_at = now;
    recorder->next_frame_at += period;
}

/* The encoder keeps to its budget but for what it must send: a first frame, text and vital pixels.
 * When those put the stream ahead of its rate, or would leave it so at its end, the picture stands
 * still for a while. */
static bool can_afford_frame(const Recorder *recorder)
{
    int64_t frames_left = recorder->setup.frames - recorder->frames;
    if (frames_left > 0 && recorder->credit + frames_left * recorder->share < recorder->last_size)
        return false;
    return recorder->credit >= -SLACK_SHARES * recorder->share;
}

/* The encoder borrows from later frames, and a stream may end at any one. So the first frames set
 * aside what it may owe by then. */
static int64_t reserve_from_frame(const Recorder *recorder)
{
    bool saves = recorder->setup.rate_kbit && recorder->frames < RESERVE_FRAMES;
    return saves ? howmany(SLACK_SHARES * recorder->share, RESERVE_FRAMES) : 0;
}

static bool encode_within_rate(Recorder *recorder, const Canvas *canvas)
{
    EncodeResult result = ENCODE_WAITING;
    recorder->budget += recorder->share - reserve_from_frame(recorder);
    if (can_afford_frame(recorder)) {
        result = encoder_encode(recorder->encoder, recorder->scratch, canvas,
                                (size_t)recorder->budget, &recorder->ansi);
        recorder->budget = 0;
        recorder->last_size = (int64_t)recorder->ansi.size;
    }
    if (result != ENCODE_CHANGED) {
        buffer_append_text(&recorder->ansi, FRAME_BEGIN FRAME_END);
        recorder->budget -= (int64_t)strlen(FRAME_BEGIN FRAME_END);
    }
    recorder->credit += recorder->share - (int64_t)recorder->ansi.size;
    recorder->credit = MIN(recorder->credit, SLACK_SHARES * recorder->share);
    return result != ENCODE_NO_MEMORY;
}

bool recorder_write(Recorder *recorder, const Canvas *canvas, Error *error)
{
    recorder->ansi.size = 0;
    if (recorder->frames == 0) buffer_append_text(&recorder->ansi, TAKE_SCREEN);
    if (!encode_within_rate(recorder, canvas)) return error_set(error, "out of memory");
    if (recorder->output->is_terminal && !recorder->setup.cast_title) {
        output_set_farewell(recorder->output, FAREWELL);
        keep_pace(recorder);
    }
    bool written = flush(recorder, error);
    recorder->frames++;
    return written;
}

bool recorder_finish(Recorder *recorder, Error *error)
{
    if (recorder->frames == 0) return true;
    /* A move, unlike a line feed, never scrolls the picture off a screen of just its height. */
    recorder->ansi.size = 0;
    buffer_printf(&recorder->ansi, GIVE_BACK_SCREEN "\033[%dH", recorder->setup.rows + 1);
    output_set_farewell(recorder->output, nullptr);
    return flush(recorder, error);
}
