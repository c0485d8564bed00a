#include "common/scenes/cloth/weave.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/canvas/typeset.h"

enum { DYES = 3, SHADES = 8, SHADOW = 0x1A1030, ROD = 0xB08850, PEG = 0xE8E0D0 };

static const Color DYE_SETS[][DYES] = {
    {0xE8384F, 0xFFF0D8, 0xFFC233},
    {0x2F7FF0, 0xFFF0D8, 0xFF7A45},
    {0x18B89A, 0xFFF0D8, 0xFFC233},
    {0xB04FE0, 0xFFF0D8, 0x40D8E8},
};
static const Color PLAIN_DYES[DYES] = {0xCD0000, 0x00CDCD, 0xCDCD00};
static const Color PLAIN_LIT_DYES[DYES] = {0xFF0000, 0x00FFFF, 0xFFFF00};

/* A band near each edge, and a diamond in the middle. */
static int dye_at(int col, int row)
{
    int from_edge = MIN(row, FABRIC_ROWS - 2 - row);
    float from_middle =
        fabsf(col - (FABRIC_COLS - 2) / 2.0f) + fabsf(row - (FABRIC_ROWS - 2) / 2.0f);
    if (from_edge == 1) return 1;
    return from_middle < 4 ? 2 : from_middle < 6 && from_edge > 1;
}

static Color shaded(Look look, uint64_t seed, int dye, int shade)
{
    if (typeset_suits(look))
        return TYPESET_INK(PLAIN_LIT_DYES[dye], (dye ? "++**##@@" : "..,,;=xX")[shade]);
    if (look.colors == COLORS_16) return (shade > SHADES / 2 ? PLAIN_LIT_DYES : PLAIN_DYES)[dye];
    return color_mix(SHADOW, DYE_SETS[seed % COUNT_OF(DYE_SETS)][dye],
                     256 * (shade + 5) / (SHADES + 4));
}

/* The light is at the upper left. */
static int shade_of(Point normal)
{
    float light = fabsf(0.6f * normal.x + 0.3f * normal.y + 0.74f * normal.z);
    return MIN((int)(light * light * SHADES), SHADES - 1);
}

/* Whether all four threads hold the patch whose top left corner is this knot. */
static bool is_whole(const Fabric *fabric, int i)
{
    if (i < 0) return false;
    const Knot *knot = &fabric->knots[i];
    return knot->threads[THREAD_ACROSS] && knot->threads[THREAD_DOWN] &&
           knot[1].threads[THREAD_DOWN] && knot[FABRIC_COLS].threads[THREAD_ACROSS];
}

static void trace(Pen *pen, const Knot *knot, const int *offsets, int count)
{
    pen_begin_path(pen);
    for (int i = 0; i < count; i++) {
        Point seen = fabric_seen(knot[offsets[i]].at);
        pen_line_to(pen, seen.x, seen.y);
    }
}

void weave_draw(Pen *pen, const Fabric *fabric, uint64_t seed)
{
    Look look = pen->canvas->look;
    bool letters = typeset_suits(look);
    pen->style.line_width = letters ? CELL_HEIGHT / pen->style.scale_y : 0.5f;
    pen->style.stroke = letters                    ? TYPESET_INK(ROD, '=')
                        : look.colors == COLORS_16 ? PLAIN_DYES[2]
                                                   : ROD;
    pen_stroke_line(pen, FABRIC_LEFT - 1, FABRIC_TOP - 0.6f, FABRIC_LEFT + FABRIC_COLS,
                    FABRIC_TOP - 0.6f);

    pen->style.line_width = 0;
    for (int i = 0; i < FABRIC_KNOTS; i++) {
        const Knot *knot = &fabric->knots[i];
        pen->style.fill = pen->style.stroke =
            shaded(look, seed, dye_at(i % FABRIC_COLS, i / FABRIC_COLS), shade_of(knot->normal));
        if (is_whole(fabric, i)) {
            trace(pen, knot, (int[]){0, 1, FABRIC_COLS + 1, FABRIC_COLS}, 4);
            pen_fill(pen);
            continue;
        }
        /* A thread with no patch on either side hangs loose. */
        for (ThreadWay way = 0; way < THREAD_WAYS; way++) {
            if (!knot->threads[way] || is_whole(fabric, i - fabric_next(0, !way))) continue;
            trace(pen, knot, (int[]){0, fabric_next(0, way)}, 2);
            pen_stroke(pen);
        }
    }
    pen->style.fill = letters ? TYPESET_INK(PEG, 'O') : PEG;
    for (int col = 0; col < FABRIC_COLS; col += PEG_EVERY_KNOTS)
        pen_fill_rect(pen, fabric->knots[col].at.x - 0.3f, FABRIC_TOP - 1, 0.6f, 1.5f);
}
