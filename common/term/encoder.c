#include "common/term/encoder.h"

#include <stdlib.h>
#include <string.h>

#include "common/term/encoder/lettering.h"
#include "common/term/encoder/rate.h"
#include "common/term/encoder/route.h"
#include "common/term/encoder/shift.h"
#include "common/term/encoder/wipe.h"

/* What a blank is reckoned to cost where runs of them can be shortened. */
constexpr float SHORTENED_BLANK_BYTES = 0.6f;

/* In 256 colours, a moving cell that gains less than this only flickers between two pens that are
 * about as wrong. */
constexpr float PRICE_OF_FLICKER = 16;

struct Encoder {
    EncoderSetup setup;
    Model model;
    Rate rate;
    Effort effort;
    ShiftMemory motion;
    Route route; /* that would have suited the last picture */
    RowMotion row_motions[];
};

struct EncoderScratch {
    Spellings spellings;
    Buffer arrays, restated; /* those of a Frame */
    Buffer bytes; /* the frame so far, which reaches the caller only once its size is right */
    void *search_memory;
};

Encoder *encoder_create(const EncoderSetup *setup)
{
    Encoder *encoder = calloc(1, sizeof *encoder + (size_t)setup->rows * sizeof(RowMotion));
    if (!encoder || !model_init(&encoder->model, setup->cols, setup->rows)) {
        free(encoder);
        return nullptr;
    }
    encoder->setup = *setup;
    encoder->motion.rows = encoder->row_motions;
    encoder->effort = EFFORT_USUAL;
    return encoder;
}

void encoder_destroy(Encoder *encoder)
{
    if (!encoder) return;
    model_free(&encoder->model);
    free(encoder);
}

EncoderScratch *encoder_scratch_create(void)
{
    EncoderScratch *scratch = calloc(1, sizeof *scratch);
    if (!scratch) return nullptr;
    spellings_init(&scratch->spellings);
    scratch->search_memory = aligned_alloc(SEARCH_MEMORY_ALIGNMENT, SEARCH_MEMORY_BYTES);
    if (scratch->search_memory) return scratch;
    free(scratch);
    return nullptr;
}

static void empty_scratch(EncoderScratch *scratch)
{
    buffer_free(&scratch->arrays);
    buffer_free(&scratch->restated);
    buffer_free(&scratch->bytes);
}

void encoder_scratch_destroy(EncoderScratch *scratch)
{
    if (!scratch) return;
    empty_scratch(scratch);
    free(scratch->search_memory);
    free(scratch);
}

void encoder_set_effort(Encoder *encoder, Effort effort)
{
    encoder->effort = effort;
}

void encoder_forget_row(Encoder *encoder, int row)
{
    if (row < 0 || row >= encoder->model.rows) return;
    for (int col = 0; col < encoder->model.cols; col++)
        model_draw(&encoder->model, col, row, (Cell){});
}

const Model *encoder_model(const Encoder *encoder)
{
    return &encoder->model;
}

static bool frame_begin(Frame *frame, Encoder *encoder, EncoderScratch *scratch,
                        const Canvas *canvas)
{
    /* Lists are written one past their end, and fingerprints read one before their start. */
    size_t cells = (size_t)encoder->model.stride * (size_t)encoder->model.rows + 1;
    size_t pixels = (size_t)canvas->width * (size_t)canvas->height;
    float *arrays = (float *)buffer_reserve(
        &scratch->arrays, cells * (5 * sizeof(float) + sizeof(Place) + sizeof(Stroke)));
    Color *restated =
        (Color *)buffer_reserve(&scratch->restated, (pixels + CANVAS_SLACK) * sizeof *restated);
    if (!arrays || !restated) return false;
    memset(restated + pixels, 0, CANVAS_SLACK * sizeof *restated);

    const EncoderSetup *setup = &encoder->setup;
    bool shortens = setup->savers.repeat || setup->savers.erase;
    bool flickers = setup->vivid && setup->look.colors == COLORS_256;
    *frame = (Frame){.model = &encoder->model,
                     .look = setup->look,
                     .vivid = setup->vivid,
                     .effort = encoder->effort,
                     .route = encoder->route,
                     .pixels = canvas->pixels,
                     .restated = restated,
                     .blank_bytes = shortens ? SHORTENED_BLANK_BYTES : 1,
                     .unseen_price = flickers ? PRICE_OF_FLICKER : PRICE_UNSEEN,
                     .shown_error = arrays,
                     .promise = arrays + cells,
                     .worth = arrays + 2 * cells,
                     .salience = arrays + 3 * cells,
                     .fingerprints = (uint32_t *)(arrays + 4 * cells),
                     .shortlist = (Place *)(arrays + 5 * cells),
                     .search_memory = scratch->search_memory};
    frame->strokes = (Stroke *)(frame->shortlist + cells);
    frame->fingerprints[-1] = 0;
    return true;
}

static bool needs_tone(const EncoderSetup *setup)
{
    return setup->look.glyphs == GLYPHS_ASCII || setup->look.colors <= COLORS_16 ||
           (setup->look.colors == COLORS_256 && setup->vivid);
}

static void read_picture(Frame *frame, const EncoderSetup *setup)
{
    for (int row = 0; row < setup->rows; row++)
        KERNEL_SELECT(encoder_fingerprint, setup->isa)(frame, row);
    if (!needs_tone(setup)) return;
    KERNEL_SELECT(encoder_tone, setup->isa)(frame, frame->restated);
    frame->pixels = frame->restated;
}

static void record_strokes(const Frame *frame)
{
    Model model = *frame->model; /* so that stores of words cannot alias it */
    const Stroke *end = frame->strokes + frame->stroke_count;
    for (const Stroke *stroke = frame->strokes; stroke < end; stroke++)
        model_draw(&model, stroke->place.col, stroke->place.row, stroke->cell);
}

/* At the final price, a steady cell that the strokes do not change has nothing left to gain. Those
 * that change nothing are dropped, so that recording them does not open their cells again. */
static void finish_steady_cells(Frame *frame)
{
    Model *model = frame->model;
    uint32_t *end = model->history + model->stride * model->rows;
    for (uint32_t *history = model->history; history < end; history++) {
        bool steady = (*history >> HISTORY_STEADY_SHIFT & HISTORY_COUNT_MAX) >= STEADY_FRAMES;
        *history |= steady ? HISTORY_FINISHED : 0;
    }
    int kept = 0;
    for (int i = 0; i < frame->stroke_count; i++) {
        Stroke stroke = frame->strokes[i];
        Cell shown = model_cell(model, stroke.place.col, stroke.place.row);
        if (shown.ink != stroke.cell.ink || shown.paper != stroke.cell.paper)
            frame->strokes[kept++] = stroke;
    }
    frame->stroke_count = kept;
}

static size_t framed_size(const Buffer *bytes)
{
    return bytes->size ? bytes->size + strlen(FRAME_BEGIN FRAME_END) : 0;
}

static bool is_urgent(const Model *model, Place place)
{
    return model->history[place.row * model->stride + place.col] & HISTORY_URGENT;
}

/* The part of the strokes' size that goes on vital cells, reckoned by their count. */
static size_t vital_part(const Frame *frame, size_t size)
{
    size_t vital = 0;
    for (int i = 0; i < frame->stroke_count; i++)
        vital += is_urgent(frame->model, frame->strokes[i].place);
    return vital ? size * vital / (size_t)frame->stroke_count : 0;
}

/* The long search always saves bytes: many on a tour or in a small budget, where the pens that
 * start each stretch would count for much. On a short tour it also saves time. */
static bool long_search_pays(const Frame *frame, float budget)
{
    enum { QUICKER_CELLS_MAX = 512, SMALL_BUDGET = 6000 };
    if (frame->effort == EFFORT_LOW || frame->look.colors <= COLORS_16) return false;
    return budget < SMALL_BUDGET ||
           (frame->route == ROUTE_TOUR &&
            (frame->effort == EFFORT_HIGH || frame->shortlist_count <= QUICKER_CELLS_MAX));
}

static Search *choose_search(const Frame *frame, float budget, Isa isa)
{
    if (long_search_pays(frame, budget)) return KERNEL_SELECT(encoder_long_search, isa);
    /* Wider vectors would make more stretches. */
    if (frame->effort == EFFORT_HIGH && isa == ISA_AVX512) isa = ISA_AVX2;
    return KERNEL_SELECT(encoder_search, isa);
}

/* Keeps the first so many of the strokes that can wait, and all that cannot. */
static void keep_portion(Frame *frame, float portion)
{
    int room = 1 + (int)((float)frame->stroke_count * portion), kept = 0;
    for (int i = 0; i < frame->stroke_count; i++) {
        Place place = frame->strokes[i].place;
        bool can_wait = !is_urgent(frame->model, place) &&
                        cell_kind(model_cell(frame->model, place.col, place.row)) != KIND_UNKNOWN;
        if (!can_wait || room-- > 0) frame->strokes[kept++] = frame->strokes[i];
    }
    frame->stroke_count = kept;
}

/* Searches at one price after another until the frame's size will do. */
static FrameSize draw_picture(Encoder *encoder, Frame *frame, const Writer *writer)
{
    Isa isa = encoder->setup.isa;
    size_t start = writer->out->size;
    FrameSize size;
    do {
        Writer attempt = *writer;
        writer->out->size = start;
        /* A frame that ran over has so much to draw that weaving would not pay. */
        if (encoder->rate.tries) frame->route = ROUTE_ROWS;
        encoder->route = route_shortlist(frame, encoder->rate.price, encoder->setup.savers, isa);
        choose_search(frame, encoder->rate.budget, isa)(frame);
        if (encoder->rate.portion < 1) keep_portion(frame, encoder->rate.portion);
        wipe_spills(frame, 1 / encoder->rate.price);
        writer_draw(&attempt, frame->strokes, frame->stroke_count);
        size = (FrameSize){.total = framed_size(writer->out),
                           .fixed = start + vital_part(frame, writer->out->size - start)};
    } while (!rate_accepts(&encoder->rate, size));
    if (encoder->rate.price == PRICE_FINAL && encoder->rate.portion == 1)
        finish_steady_cells(frame);
    record_strokes(frame);
    return size;
}

/* The model is ahead of the terminal, and the scratch must serve other encoders again. */
static EncodeResult give_up(Encoder *encoder, EncoderScratch *scratch)
{
    for (int row = 0; row < encoder->model.rows; row++) encoder_forget_row(encoder, row);
    empty_scratch(scratch);
    return ENCODE_NO_MEMORY;
}

EncodeResult encoder_encode(Encoder *encoder, EncoderScratch *scratch, const Canvas *canvas,
                            size_t budget, Buffer *out)
{
    const EncoderSetup *setup = &encoder->setup;
    if (!rate_begin(&encoder->rate, budget, setup->cols * setup->rows)) return ENCODE_WAITING;
    Frame frame;
    if (!frame_begin(&frame, encoder, scratch, canvas)) return give_up(encoder, scratch);
    read_picture(&frame, setup);

    Buffer *bytes = &scratch->bytes;
    bytes->size = 0;
    Writer writer = {.out = bytes,
                     .spellings = &scratch->spellings,
                     .left = setup->left,
                     .top = setup->top,
                     .cols = setup->cols,
                     .depth = setup->look.colors,
                     .savers = setup->savers};
    writer_begin(&writer);

    if (setup->savers.shift)
        shift_picture(&encoder->motion, &frame, encoder->rate.price, &writer, setup->isa);
    bool unfinished = lettering_plan(&frame, canvas, encoder->rate.price);
    wipe_spills(&frame, 1 / encoder->rate.price);
    writer_draw(&writer, frame.strokes, frame.stroke_count);
    record_strokes(&frame);
    FrameSize size = {.total = framed_size(bytes), .fixed = bytes->size};
    if (KERNEL_SELECT(encoder_survey, setup->isa)(&frame)) {
        size = draw_picture(encoder, &frame, &writer);
        unfinished = true;
    }
    rate_end(&encoder->rate, size);

    if (bytes->failed) return give_up(encoder, scratch);
    if (!size.total) return unfinished ? ENCODE_WAITING : ENCODE_SETTLED;
    if (!buffer_reserve(out, size.total)) return give_up(encoder, scratch);
    buffer_append_text(out, FRAME_BEGIN);
    buffer_append(out, bytes->bytes, bytes->size);
    buffer_append_text(out, FRAME_END);
    return ENCODE_CHANGED;
}
