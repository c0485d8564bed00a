#include "common/term/encoder.h"

#include <stdlib.h>
#include <string.h>

#include "common/term/encoder/lettering.h"
#include "common/term/encoder/rate.h"
#include "common/term/encoder/writer.h"

/* What a blank is reckoned to cost where runs of them can be shortened. */
static const float SHORTENED_BLANK_BYTES = 0.6f;

struct Encoder {
    EncoderSetup setup;
    Model model;
    Rate rate;
};

struct EncoderScratch {
    Spellings spellings;
    Buffer arrays; /* those of a Frame */
    Buffer bytes;  /* the frame so far, which reaches the caller only once its size is right */
    void *search_memory;
};

Encoder *encoder_create(const EncoderSetup *setup)
{
    Encoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder || !model_init(&encoder->model, setup->cols, setup->rows)) {
        free(encoder);
        return NULL;
    }
    encoder->setup = *setup;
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
    if (!scratch) return NULL;
    spellings_init(&scratch->spellings);
    scratch->search_memory = aligned_alloc(SEARCH_MEMORY_ALIGNMENT, SEARCH_MEMORY_BYTES);
    if (scratch->search_memory) return scratch;
    free(scratch);
    return NULL;
}

void encoder_scratch_destroy(EncoderScratch *scratch)
{
    if (!scratch) return;
    buffer_free(&scratch->arrays);
    buffer_free(&scratch->bytes);
    free(scratch->search_memory);
    free(scratch);
}

void encoder_forget_row(Encoder *encoder, int row)
{
    if (row < 0 || row >= encoder->model.rows) return;
    for (int col = 0; col < encoder->model.cols; col++)
        model_draw(&encoder->model, col, row, (Cell){0});
}

const Model *encoder_model(const Encoder *encoder)
{
    return &encoder->model;
}

static bool frame_begin(Frame *frame, Encoder *encoder, EncoderScratch *scratch,
                        const Canvas *canvas)
{
    /* Lists are written one past their end. */
    size_t cells = (size_t)encoder->model.stride * (size_t)encoder->model.rows + 1;
    float *arrays = (float *)buffer_reserve(
        &scratch->arrays, cells * (3 * sizeof(float) + sizeof(Place) + sizeof(Stroke)));
    if (!arrays) return false;
    Savers savers = encoder->setup.savers;
    *frame = (Frame){.model = &encoder->model,
                     .look = encoder->setup.look,
                     .pixels = canvas->pixels,
                     .blank_bytes = savers.repeat || savers.erase ? SHORTENED_BLANK_BYTES : 1,
                     .shown_error = arrays,
                     .promise = arrays + cells,
                     .worth = arrays + 2 * cells,
                     .shortlist = (Place *)(arrays + 3 * cells),
                     .search_memory = scratch->search_memory};
    frame->strokes = (Stroke *)(frame->shortlist + cells);
    return true;
}

static void record_strokes(const Frame *frame)
{
    for (const Stroke *stroke = frame->strokes; stroke < frame->strokes + frame->stroke_count;
         stroke++)
        model_draw(frame->model, stroke->place.col, stroke->place.row, stroke->cell);
}

/* At the final price, a steady cell that is not redrawn has nothing left to gain. */
static void finish_steady_cells(Model *model)
{
    for (int i = 0; i < model->stride * model->rows; i++)
        if ((model->history[i] >> HISTORY_STEADY_SHIFT & HISTORY_COUNT_MAX) >= STEADY_FRAMES)
            model->history[i] |= HISTORY_FINISHED;
}

static size_t framed_size(const Buffer *bytes)
{
    return bytes->size ? bytes->size + strlen(FRAME_BEGIN FRAME_END) : 0;
}

/* Searches at one price after another until the frame's size will do. */
static void draw_picture(Encoder *encoder, Frame *frame, Writer *writer)
{
    Isa isa = encoder->setup.isa;
    size_t start = writer->out->size;
    do {
        Writer attempt = *writer;
        writer->out->size = start;
        KERNEL_SELECT(encoder_shortlist, isa)(frame, rate_prices(&encoder->rate));
        KERNEL_SELECT(encoder_search, isa)(frame);
        writer_draw(&attempt, frame->strokes, frame->stroke_count);
    } while (!rate_accepts(&encoder->rate, framed_size(writer->out)));
    if (rate_prices(&encoder->rate).steady == PRICE_FINAL) finish_steady_cells(frame->model);
    record_strokes(frame);
}

/* The model is ahead of the terminal, and the scratch must serve other encoders again. */
static EncodeResult give_up(Encoder *encoder, EncoderScratch *scratch)
{
    for (int row = 0; row < encoder->model.rows; row++) encoder_forget_row(encoder, row);
    buffer_free(&scratch->arrays);
    buffer_free(&scratch->bytes);
    return ENCODE_NO_MEMORY;
}

EncodeResult encoder_encode(Encoder *encoder, EncoderScratch *scratch, const Canvas *canvas,
                            size_t budget, Buffer *out)
{
    const EncoderSetup *setup = &encoder->setup;
    Frame frame;
    if (!frame_begin(&frame, encoder, scratch, canvas)) return give_up(encoder, scratch);
    Buffer *bytes = &scratch->bytes;
    bytes->size = 0;
    Writer writer = {.out = bytes,
                     .spellings = &scratch->spellings,
                     .left = setup->left,
                     .top = setup->top,
                     .depth = setup->look.colors,
                     .savers = setup->savers};
    writer_begin(&writer);
    rate_begin(&encoder->rate, budget, setup->cols * setup->rows);

    bool unfinished = lettering_plan(&frame, canvas, rate_prices(&encoder->rate).steady);
    writer_draw(&writer, frame.strokes, frame.stroke_count);
    record_strokes(&frame);
    if (KERNEL_SELECT(encoder_survey, setup->isa)(&frame)) {
        draw_picture(encoder, &frame, &writer);
        unfinished = true;
    }

    size_t size = framed_size(bytes);
    rate_end(&encoder->rate, size);
    if (bytes->failed || (size && !buffer_reserve(out, size))) return give_up(encoder, scratch);
    if (!size) return unfinished ? ENCODE_WAITING : ENCODE_SETTLED;
    buffer_append_text(out, FRAME_BEGIN);
    buffer_append(out, bytes->bytes, bytes->size);
    buffer_append_text(out, FRAME_END);
    return ENCODE_CHANGED;
}
