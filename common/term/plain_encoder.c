/* A plain greedy encoder with quadrant glyphs in true colour. The build leaves it out once
 * common/term/encoder/ exists. */
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/term/encoder.h"

enum { UNKNOWN = 1 << 30, LETTER = 16 };

typedef struct {
    Color fg, bg;
    int glyph; /* quadrant bits, or LETTER plus a letter */
} Cell;

struct Encoder {
    EncoderSetup setup;
    long credit;
    int tolerance;
    Cell cells[];
};

struct EncoderScratch {
    char unused;
};

Encoder *encoder_create(const EncoderSetup *setup)
{
    Encoder *encoder = calloc(1, sizeof *encoder + sizeof(Cell) * setup->cols * setup->rows);
    if (!encoder) return NULL;
    encoder->setup = *setup;
    encoder->tolerance = 2000;
    for (int row = 0; row < setup->rows; row++) encoder_forget_row(encoder, row);
    return encoder;
}

void encoder_destroy(Encoder *encoder)
{
    free(encoder);
}

EncoderScratch *encoder_scratch_create(void)
{
    return calloc(1, sizeof(EncoderScratch));
}

void encoder_scratch_destroy(EncoderScratch *scratch)
{
    free(scratch);
}

void encoder_forget_row(Encoder *encoder, int row)
{
    for (int col = 0; col < encoder->setup.cols; col++)
        encoder->cells[row * encoder->setup.cols + col].glyph = UNKNOWN;
}

static int distance(Color a, Color b)
{
    int red = color_red(a) - color_red(b), green = color_green(a) - color_green(b);
    int blue = color_blue(a) - color_blue(b);
    return red * red + green * green + blue * blue;
}

static int cell_error(Cell cell, const Color dots[4])
{
    int sum = 0;
    for (int i = 0; i < 4; i++) sum += distance(dots[i], cell.glyph >> i & 1 ? cell.fg : cell.bg);
    return sum;
}

static Cell fit(Color fg, Color bg, const Color dots[4])
{
    Cell cell = {.fg = fg, .bg = bg};
    for (int i = 0; i < 4; i++) cell.glyph |= (distance(dots[i], fg) < distance(dots[i], bg)) << i;
    return cell;
}

static bool choose(const Encoder *encoder, const Canvas *canvas, int col, int row, Cell pens,
                   Cell *cell)
{
    TextCell text = canvas->text[row * canvas->cols + col];
    Cell old = *cell;
    if (text.letter) {
        Color bg = text.bg == COLOR_CLEAR ? canvas_cell_mean(canvas, col, row) & 0xF0F0F0 : text.bg;
        *cell = (Cell){.fg = text.fg & COLOR_BITS, .bg = bg, .glyph = LETTER + text.letter};
        return memcmp(cell, &old, sizeof old) != 0;
    }
    Color dots[4], light = 0, dark = COLOR_BITS;
    int tolerance = encoder->tolerance;
    for (int i = 0; i < 4; i++) {
        const Color *top = canvas->pixels + (row * 4 + i / 2 * 2) * canvas->width + col * 2 + i % 2;
        if ((top[0] | top[canvas->width]) & COLOR_VITAL) tolerance = MIN(tolerance, 200);
        dots[i] = color_mix(top[0], top[canvas->width], 128);
        if (color_luma(dots[i]) >= color_luma(light)) light = dots[i];
        if (color_luma(dots[i]) <= color_luma(dark)) dark = dots[i];
    }
    const Cell options[] = {old, fit(pens.fg, pens.bg, dots), fit(light, pens.bg, dots),
                            fit(pens.fg, dark, dots), fit(light, dark, dots)};
    int bound = cell_error(options[4], dots) + tolerance;
    int pick = old.glyph >= LETTER ? 1 : 0;
    while (cell_error(options[pick], dots) > bound) pick++;
    *cell = options[pick];
    return pick > 0;
}

EncodeResult encoder_encode(Encoder *encoder, EncoderScratch *scratch, const Canvas *canvas,
                            size_t budget, Buffer *out)
{
    static const char *const GLYPHS[] = {" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛",
                                         "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"};
    (void)scratch;
    size_t start = out->size;
    Cell pens = {0};
    bool drawn = false;
    for (int row = 0; row < canvas->rows; row++)
        for (int col = 0, cursor = -1; col < canvas->cols; col++) {
            Cell *cell = &encoder->cells[row * canvas->cols + col];
            if (!choose(encoder, canvas, col, row, pens, cell)) continue;
            if (!drawn) buffer_append_text(out, FRAME_BEGIN);
            if (cursor != col)
                buffer_printf(out, "\033[%d;%dH", encoder->setup.top + row + 1,
                              encoder->setup.left + col + 1);
            for (int pen = 0; pen < 2; pen++) {
                Color color = pen ? cell->bg : cell->fg;
                if (!drawn || color != (pen ? pens.bg : pens.fg))
                    buffer_printf(out, "\033[%d8;2;%d;%d;%dm", 3 + pen, color_red(color),
                                  color_green(color), color_blue(color));
            }
            buffer_append_text(out, cell->glyph < LETTER ? GLYPHS[cell->glyph]
                                                         : (char[]){cell->glyph - LETTER, 0});
            pens = *cell;
            cursor = col + 1;
            drawn = true;
        }
    if (drawn) buffer_append_text(out, FRAME_END);
    int before = encoder->tolerance;
    encoder->tolerance = out->size - start > budget ? MIN(before * 5 / 4 + 1, 1000000)
                                                    : MAX(before * 7 / 8, 8);
    return out->failed                    ? ENCODE_NO_MEMORY
           : drawn                        ? ENCODE_CHANGED
           : encoder->tolerance == before ? ENCODE_SETTLED
                                          : ENCODE_WAITING;
}
