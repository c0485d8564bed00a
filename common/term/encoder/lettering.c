#include "common/term/encoder/lettering.h"

#include "common/base/numbers.h"
#include "common/term/encoder/palette.h"

/* A clear background is left alone, or takes the pen in use, until its error is worth this many
 * bytes. The limit keeps a dear price from leaving text on a colour that is long gone. */
constexpr float KEEP_BYTES = 12;
constexpr float REUSE_BYTES = 6;
constexpr float PRICE_LIMIT = 400;

static float background_error(Color shown, Color wanted)
{
    return (float)color_distance(shown, wanted) * CELL_DOTS / 2;
}

static Cell text_cell(const TextCell *text, Color bg, ColorDepth depth)
{
    if (text->letter == ' ') return cell_make(KIND_TEXT, 0, BLACK, bg);
    return cell_make(KIND_TEXT, (uint8_t)text->letter,
                     palette_text_foreground(depth, text->fg & COLOR_BITS, bg), bg);
}

static bool same_cell(Cell a, Cell b)
{
    return a.ink == b.ink && a.paper == b.paper;
}

/* With few colours a picture is dithered, and text reads best on plain black. */
static Color wanted_background(const Frame *frame, Place place, Color bg)
{
    Look look = frame->look;
    Canvas picture = {.width = frame->model->cols * CELL_WIDTH, .pixels = frame->pixels};
    if (bg & COLOR_CLEAR)
        bg = look.colors <= COLORS_16 ? BLACK : canvas_cell_mean(&picture, place.col, place.row);
    return palette_text_background(look.colors, bg & COLOR_BITS);
}

/* Returns whether the background stays inexact. */
static bool plan_letter(Frame *frame, const Canvas *canvas, Place place, float price)
{
    const TextCell *text = &canvas->text[place.row * canvas->cols + place.col];
    ColorDepth depth = frame->look.colors;
    Cell shown = model_cell(frame->model, place.col, place.row);
    Color wanted = wanted_background(frame, place, text->bg);
    if (!(text->bg & COLOR_CLEAR)) price = 0;

    Color bg = shown.paper & COLOR_BITS;
    if (background_error(bg, wanted) > KEEP_BYTES * price ||
        !same_cell(shown, text_cell(text, bg, depth))) {
        bg = frame->stroke_count ? frame->strokes[frame->stroke_count - 1].cell.paper & COLOR_BITS
                                 : wanted;
        if (background_error(bg, wanted) > REUSE_BYTES * price) bg = wanted;
        frame->strokes[frame->stroke_count++] = (Stroke){place, text_cell(text, bg, depth)};
    }
    return bg != wanted;
}

/* Whether a row is to show text, or shows some. A row of
 * no text is all zeros. With no early exit, these loops become vectors. */
static bool has_text(const TextCell *text, const uint32_t *paper, int cols)
{
    int found = 0;
    for (int col = 0; col < cols; col++) found |= paper[col] >> TAG_SHIFT == KIND_TEXT;
    const uint8_t *bytes = (const uint8_t *)text;
    uint8_t written = 0;
    for (size_t i = 0; i < (size_t)cols * sizeof *text; i++) written |= bytes[i];
    return found || written;
}

bool lettering_plan(Frame *frame, const Canvas *canvas, float price)
{
    Model *model = frame->model;
    bool inexact = false;
    frame->stroke_count = 0;
    for (int row = 0; row < model->rows; row++) {
        const TextCell *text = canvas->text + row * model->cols;
        const uint32_t *paper = model->paper + row * model->stride;
        if (!has_text(text, paper, model->cols)) continue;
        for (int col = 0; col < model->cols; col++) {
            if (text[col].letter) {
                Place place = {.col = (uint16_t)col, .row = (uint16_t)row};
                inexact |= plan_letter(frame, canvas, place, MIN(price, PRICE_LIMIT));
            } else if (paper[col] >> TAG_SHIFT == KIND_TEXT) {
                model_draw(model, col, row, (Cell){});
            }
        }
    }
    return inexact;
}
