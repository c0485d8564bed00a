/* Restates the picture in what a modest terminal can show. The least error alone would make a
 * landscape grey in 16 colours and two blots in none, so this pass decides the look, and the search
 * then only decides which changes to send. Dither is ordered and tied to the screen, and its
 * thresholds are soft: a dot near one is about as wrong either way, so it stays as it is. */
#include "common/term/encoder/art.h"
#include "common/term/encoder/frame.h"
#include "common/term/encoder/rows.h"

/* In 256 colours: the most that the range of a colour's channels grows by, as a sum and as a
 * multiple, and the range that needs no help. */
constexpr float CHROMA_ADDED_MAX = 68;
constexpr float CHROMA_GAIN_MAX = 2;
constexpr float RICH_CHROMA = 130;
/* How much faster than the colour a dithered dot goes from one pen to the other. */
constexpr float DITHER_GAIN = 8;

/* From 0 to 1 as `share` passes the threshold, which is kept off the ends so that a colour close to
 * a pen is drawn plain. */
SPECIALIZED Floats dithered(Floats share, Floats threshold)
{
    return unit_clamp((share - threshold) * DITHER_GAIN + 0.5f);
}

SPECIALIZED Tints tone_16(Tints color, Floats threshold)
{
    Hue hue = hue_of(color);
    Ints dim = hue.step < 1, pale = hue.step >= 2;
    /* Two bright colours cannot share a cell, so a hue fades to light grey and not to white. */
    Tints top = grey(floats_select(hue.is_grey, floats_all(255), floats_all(2 * RAMP_STEP)));
    /* Red with more green than blue fades to yellow instead, which makes orange. */
    Ints warm =
        ~hue.is_grey & (hue.dark.red > 0) & (hue.dark.green == 0) & (color.green > color.blue);
    top.blue = floats_select(warm, floats_all(0), top.blue);
    Tints from = tints_select(dim, grey(floats_all(0)), tints_select(pale, hue.bright, hue.dark));
    Tints to = tints_select(dim, hue.dark, tints_select(pale, top, hue.bright));
    Floats share = hue.step + floats_from_ints(~dim + pale);
    return tints_mul_add(tints_subtract(to, from), dithered(share, threshold), from);
}

/* The cube is so coarse, above all in the dark, that the nearest pen to a muted colour is a grey.
 * Richer colours keep their hue, and look cleaner than dither does. */
SPECIALIZED Tints tone_256(Tints color)
{
    Floats level = luma(color), chroma = highest(color) - lowest(color);
    Floats added = floats_min(CHROMA_ADDED_MAX * (1 - level * (1.0f / 255)), level * 0.8f) *
                   unit_clamp(1 - chroma * (1 / RICH_CHROMA));
    Floats gain = floats_min(added / (chroma + 1), floats_all(CHROMA_GAIN_MAX));
    Tints richer = tints_mul_add(tints_subtract(color, grey(level)), gain, color);
    return (Tints){channel_clamp(richer.red), channel_clamp(richer.green),
                   channel_clamp(richer.blue)};
}

/* Bayer's matrix, 4x4 without colour and 2x2 with it, over the dots that the glyphs can draw. */
SPECIALIZED Floats dither_threshold(Look look, int col, int row, int dot)
{
    Ints x = lanes_index() + col;
    int y = row * CELL_HEIGHT + dot / CELL_WIDTH;
    if (look.glyphs > GLYPHS_HALF) x = x * CELL_WIDTH + dot % CELL_WIDTH;
    if (look.glyphs < GLYPHS_OCTANTS) y /= 2;
    Ints coarse = ((x ^ y) & 1) << 1 | (y & 1), fine = ((x ^ y) & 2) | (y >> 1 & 1);
    if (look.colors == COLORS_16) return 0.26f + floats_from_ints(coarse) * 0.17f;
    return 0.0625f + floats_from_ints(coarse * 4 + fine) * (0.875f / 15);
}

SPECIALIZED Tints tone_plain(Tints color, Floats threshold)
{
    /* Lit dots look brighter than their share of the area. */
    Floats share = whiteness(color);
    return grey(255 * dithered(share * (1 + share) * 0.5f, threshold));
}

SPECIALIZED void tone_dots(Ints pixels[CELL_DOTS], Look look, int col, int row)
{
    for (int dot = 0; dot < CELL_DOTS; dot++) {
        Tints color = tints_unpack(pixels[dot]);
        Floats threshold = dither_threshold(look, col, row, dot);
        if (look.colors == COLORS_16) color = tone_16(color, threshold);
        if (look.colors == COLORS_NONE) color = tone_plain(color, threshold);
        pixels[dot] = tints_pack(color);
    }
}

/* In flat art and in the flyover, most pixels repeat those above them. */
static void enrich(const Color *pixels, Color *toned, int width, int height)
{
    for (int i = 0; i < width * height; i += LANES) {
        Ints colors = *(const Ints *)(pixels + i);
        bool repeats = i >= width && width >= LANES &&
                       !lanes_any(colors != *(const Ints *)(pixels + i - width));
        *(Ints *)(toned + i) =
            repeats ? *(Ints *)(toned + i - width) : tints_pack(tone_256(tints_unpack(colors)));
    }
}

void KERNEL(encoder_tone)(const Frame *frame, Color *toned)
{
    const Model *model = frame->model;
    int width = model->cols * CELL_WIDTH;
    if (frame->look.colors == COLORS_256 && frame->look.glyphs != GLYPHS_ASCII) {
        enrich(frame->pixels, toned, width, model->rows * CELL_HEIGHT);
        return;
    }
    for (int row = 0; row < model->rows; row++)
        for (int col = 0; col < model->cols; col += LANES) {
            Ints pixels[CELL_DOTS];
            load_cells(pixels, frame->pixels, model->cols, col, row);
            if (frame->look.glyphs == GLYPHS_ASCII)
                tone_art(pixels, frame->look.colors);
            else
                tone_dots(pixels, frame->look, col, row);

            Color *corner = toned + row * CELL_HEIGHT * width + col * CELL_WIDTH;
            for (int lane = 0; lane < LANES && col + lane < model->cols; lane++)
                UNROLLED for (int dot = 0; dot < CELL_DOTS; dot++)
                    corner[dot / CELL_WIDTH * width + lane * CELL_WIDTH + dot % CELL_WIDTH] =
                        (Color)pixels[dot][lane];
        }
}
