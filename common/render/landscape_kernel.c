/* Draws the picture a strip of columns at a time. Banking shears the columns: at this flight's
 * gentle angles, over ground with no upright lines, that looks the same as turning the picture. */
#include "common/render/haze.h"
#include "common/render/march.h"
#include "common/render/poster.h"
#include "common/render/sky.h"
#include "common/render/water.h"

static void aim_strip(const View *view, Strip *strip, int column)
{
    strip->columns = lanes_count_from((float)column + 0.5f);
    Sights sights = sights_through(view, strip->columns);
    strip->ray = sights.ray;
    strip->horizon = sights.horizon;
    strip->stretch = lanes_sqrt(1 + sights.across * sights.across);
    strip->row_slope = 1 / (view->tier_focal * strip->stretch);
    strip->off_sun = lanes_at_least(2 - 2 * strip->ray.y / strip->stretch, 0);

    Floats lane = lanes_count_from((float)(column - strip->swath->column)) / strip->swath->spacing;
    strip->swath_lane = ints_from_floats(lanes_at_most(lane, LANES - 2));
    strip->swath_share = lane - floats_from_ints(strip->swath_lane);

    strip->sky_column = *(const Floats *)&view->sky_columns[column];
    Ints sky_column =
        ints_from_floats(strip->sky_column * ((float)view->sky_rows * (256.0f / SKY_ROWS)));
    strip->sky_index = (sky_column >> 8) * view->sky_rows;
    strip->sky_weight = texels_weight(sky_column & 255);
    strip->far_haze = strip_sky(view, strip, floats_all(0));
    strip->near_haze = texels_mix(texels_of(view->world->hour->air), strip->far_haze,
                                  0.06f / (0.08f + strip->off_sun));
}

static void measure_haze(const View *view, const Strip *strip)
{
    for (int row = 0; row < strip->ground_rows; row++) {
        Floats distance = strip->rows[row].depth * strip->stretch;
        Floats height =
            floats_mul_add(distance, strip_slope(strip, row), floats_all(view->camera.altitude));
        strip->rows[row].haze = haze_share(view, distance, height);
    }
}

LANES_INLINE Texels add_haze(const Strip *strip, Texels color, Floats haze)
{
    return texels_mix(color, texels_mix(strip->near_haze, strip->far_haze, haze), haze);
}

/* From the top down, so that water can mirror what is above it. */
static void shade_strip(const View *view, const Strip *strip)
{
    measure_haze(view, strip);
    sky_strip(view, strip);
    water_aim_mirror(view, strip);

    int beyond = strip->swath->crossing_count - 1;
    for (int row = strip->ground_rows - 1; row >= 0; row--) {
        Row *seen = &strip->rows[row];
        Texels color;
        if (water_in(seen)) {
            Floats glitter;
            beyond = water_slice_beyond(view, strip, row, beyond);
            color = water_shade(view, strip, &strip->swath->crossings[beyond], row, &glitter);
            color =
                texels_mix(add_haze(strip, color, seen->haze), texels_of(view->glitter), glitter);
        } else {
            color = add_haze(strip, texels_unpack(seen->color), seen->haze);
        }
        if (lanes_any(seen->depth > (float)VIEW_FADE_DEPTH))
            color = texels_mix(color, sky_shade(view, strip, row),
                               lanes_ramp(VIEW_FADE_DEPTH, VIEW_DEPTH - 1, seen->depth));
        seen->color = texels_pack(color);
    }
}

/* Smooths each ridge's edge into what shows above it. */
LANES_INLINE void paint_tiers(const View *view, const Strip *strip, int column, int tier_height)
{
    Color *pixels = view->pixels + column;
    int row = view->tiers - 1;
    for (; row >= strip->ground_rows; row--)
        for (int down = 0; down < tier_height; down++, pixels += view->width)
            *(Ints *)pixels = strip->rows[row].color & COLOR_BITS;
    for (; row >= 0; row--) {
        const Row *seen = &strip->rows[row];
        if (!lanes_any(seen[1].overhang > 0)) {
            for (int down = 0; down < tier_height; down++, pixels += view->width)
                *(Ints *)pixels = seen->color & COLOR_BITS;
            continue;
        }
        Texels own = texels_unpack(seen->color), above = texels_unpack(seen[1].color);
        Floats overhang = seen[1].overhang * (float)tier_height;
        for (int down = 0; down < tier_height; down++, pixels += view->width) {
            Floats share = lanes_clamp(overhang - (float)down, 0, 1);
            *(Ints *)pixels = texels_pack(texels_mix(own, above, share)) & COLOR_BITS;
        }
    }
}

/* Copies the strip to the canvas. */
static void finish_strip(const View *view, const Strip *strip, int column)
{
    if (view->tier_height == 1)
        paint_tiers(view, strip, column, 1);
    else
        paint_tiers(view, strip, column, 2);
    *(Floats *)&view->skyline[column] = strip->skyline * (float)view->tier_height;
}

static void note_depths(const View *view, const Strip *strip, int column)
{
    float *depths = view->depths + column + (view->tiers - 1) * view->width;
    int row = view->tiers - 1;
    for (; row >= strip->ground_rows; row--, depths -= view->width)
        *(Floats *)depths = floats_all(VIEW_DEPTH);
    for (; row >= 0; row--, depths -= view->width) *(Floats *)depths = strip->rows[row].depth;
    *(Ints *)&view->hazes[0][column] = texels_pack(strip->near_haze);
    *(Ints *)&view->hazes[1][column] = texels_pack(strip->far_haze);
}

static void draw_strip(const View *view, const Swath *swath, Face *faces, int column)
{
    Strip strip = {.swath = swath, .rows = view->strip, .faces = faces};
    aim_strip(view, &strip, column);
    sky_fetch(view, &strip);
    march_strip(view, &strip);
    surface_strip(view, &strip);
    if (view->style == STYLE_NATURAL)
        shade_strip(view, &strip);
    else
        poster_strip(view, &strip);
    finish_strip(view, &strip, column);
    note_depths(view, &strip, column);
}

void KERNEL(draw_view)(const View *shared)
{
    /* A copy that no store can alias, so that its fields stay in registers. */
    const View view = *shared;
    int span = view.tier_height * LANES;
    Swath swath = {.spacing = (float)(span - 1) / (LANES - 1),
                   .crossings = (Crossing *)((Row *)view.strip + view.tiers + 1) + 1};
    Face *faces = (Face *)(swath.crossings + view.slice_count);
    swath.risen = (int *)(faces + view.slice_count + 1);
    /* Right to left: what the last strip writes past the edge lands on pixels yet to be drawn. */
    for (swath.column = (view.width - 1) / span * span; swath.column >= 0; swath.column -= span) {
        swath_cross_all(&view, &swath);
        swath_gather_mirrors(&view, &swath);
        for (int column = swath.column + span - LANES; column >= swath.column; column -= LANES)
            if (column < view.width) draw_strip(&view, &swath, faces, column);
    }
}
