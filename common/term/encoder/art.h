/* For kernels: the ASCII character and the two colours that stand for a cell. */
#pragma once

#include "common/term/encoder/fit.h"
#include "common/term/encoder/hues.h"

/* The difference in luma across a cell at which it is drawn as an edge, and as the densest
 * texture. */
constexpr float EDGE_LUMA = 30;
constexpr float TEXTURE_LUMA = 60;

static const char DENSITIES[] = " .:-=+*#%@";
enum { DENSITY_COUNT = sizeof DENSITIES - 1 };

/* The pens of an ASCII cell, and how much ink it wants, from 0 to 1. */
typedef struct {
    Tints ink, paper;
    Floats density;
} Art;

/* Dark colours serve as paper, and letters in the next step up fill in between. */
SPECIALIZED Art art_16(Tints mean)
{
    Hue hue = hue_of(mean);
    Floats paper_from = floats_select(hue.is_grey, floats_all(1.8f), floats_all(0.75f));
    Floats paper_step = floats_select(hue.is_grey, floats_all(2), floats_all(1));
    Ints on_black = hue.step < paper_from;
    Tints paper = tints_select(hue.is_grey, hue.bright, hue.dark);
    Floats density =
        floats_select(on_black, hue.step / paper_from - 0.1f, (hue.step - paper_step) * 0.7f);
    return (Art){tints_select(on_black, paper, tints_add(paper, grey(floats_all(RAMP_STEP)))),
                 tints_select(on_black, grey(floats_all(0)), paper), density};
}

/* With colours enough, the paper carries the picture and the letters its texture. */
SPECIALIZED Art art_rich(Tints mean, Floats contrast)
{
    Floats lift =
        floats_select(luma(mean) > LIGHTEST_LUMA - TEXTURE_LUMA, floats_all(0), floats_all(255));
    Tints ink = tints_mul_add(tints_subtract(grey(lift), mean), floats_all(0.3f), mean);
    return (Art){ink, mean, contrast * (1 / TEXTURE_LUMA) - 0.05f};
}

SPECIALIZED Ints density_letter(Floats density)
{
    Ints rank = ints_from_floats(unit_clamp(density) * (DENSITY_COUNT - 0.5f)), letter = {};
    UNROLLED for (int i = 1; i < DENSITY_COUNT; i++) letter |= (rank == i) & DENSITIES[i];
    return letter;
}

/* The letter that runs along an edge, given how luma rises to the right and downward. */
SPECIALIZED Ints edge_letter(Floats across, Floats down, Ints low_in_cell)
{
    Ints slope = ints_select(across * down > 0, ints_all('/'), ints_all('\\'));
    Ints level = ints_select(low_in_cell, ints_all('_'), ints_all('-'));
    return ints_select(lanes_abs(across) > 2 * lanes_abs(down), ints_all('|'),
                       ints_select(lanes_abs(down) > 4 * lanes_abs(across), level, slope));
}

/* Rewrites a cell in the form that SHAPE_ART describes. */
SPECIALIZED void tone_art(Ints pixels[CELL_DOTS], ColorDepth depth)
{
    Patch patch;
    patch_unpack(&patch, pixels, GLYPHS_OCTANTS);
    Tints mean = tints_scale(patch.sum, floats_all(1.0f / CELL_DOTS));
    Floats rows[CELL_HEIGHT], across = {}, contrast = {}, middle = luma(mean);
    UNROLLED for (int y = 0; y < CELL_HEIGHT; y++)
    {
        Floats left = luma(patch.parts[2 * y]), right = luma(patch.parts[2 * y + 1]);
        rows[y] = (left + right) * 0.5f;
        across += (right - left) * (1.0f / CELL_HEIGHT);
        contrast += (lanes_abs(left - middle) + lanes_abs(right - middle)) * (2.0f / CELL_DOTS);
    }
    Floats down = (rows[2] + rows[3] - rows[0] - rows[1]) * 0.5f;

    Art art = {grey(floats_all(255)), grey(floats_all(0)), whiteness(mean)};
    if (depth == COLORS_16) art = art_16(mean);
    if (depth > COLORS_16) art = art_rich(mean, contrast);
    Ints is_edge = lanes_abs(across) + lanes_abs(down) > EDGE_LUMA;
    Ints low_in_cell = lanes_abs(rows[3] - rows[1]) > lanes_abs(rows[2] - rows[0]);
    Ints letter =
        ints_select(is_edge, edge_letter(across, down, low_in_cell), density_letter(art.density));

    Ints paper = tints_pack(art.paper);
    Ints ink = ints_select(letter != 0, tints_pack(art.ink) | letter << TAG_SHIFT, paper);
    UNROLLED for (int dot = 0; dot < CELL_DOTS; dot++) pixels[dot] =
        SHAPE_ART >> dot & 1 ? ink : paper;
}
