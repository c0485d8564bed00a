/* Shades the picture a strip of columns at a time, from the top down, so that water can mirror
 * what is already drawn above it. Banking shears the columns: for the gentle angles of this flight
 * and ground with no upright lines, that looks the same as turning the picture. */
#include "common/render/march.h"
#include "common/render/texels.h"

#define MIST_HEIGHT 14.0f /* units at which it has thinned to half */
#define WATER_EDGE 215.0f /* a surface texel's top byte, below which it starts to mirror */

#define GRAIN_FLAT 0x80808080u
#define GRAIN_TILES 32.0f  /* across the world */
#define GRAIN_REACH 0.34f  /* the units to a pixel below which it starts to show */
#define GRAIN_FRAY 0.8f    /* units */
#define GRAIN_MOTTLE 0.3f  /* of the brightness */
#define GRAIN_RIPPLE 0.35f /* of its own size */

/* What the pixels of each column share. */
typedef struct {
    Floats columns;
    Floats stretch;   /* distance over the ground for each unit of depth */
    Floats row_slope; /* the slope of the line of sight for each row above the horizon */
    Floats off_sun;   /* the square of the chord from the sun's bearing */
    Ints sky_index;
    Halves sky_weight;
    Texels horizon, air;
} Bearings;

LANES_INLINE Texels sky_at(const View *view, const Bearings *bearings, Floats slope)
{
    slope = lanes_clamp(slope, 0, 20);
    Ints row = ints_from_floats(slope * (SKY_ROWS * 256.0f) / (slope + SKY_MIDDLE));
    return texels_filter(view->world->sky[0], bearings->sky_index + (row >> 8), ints_all(SKY_ROWS),
                         texels_weight(row & 255), bearings->sky_weight);
}

static Bearings take_bearings(const View *view, Strip *strip, int first_column)
{
    Bearings bearings = {.columns = lanes_count_from((float)first_column + 0.5f)};
    Floats from_middle = bearings.columns - (float)view->width / 2;
    Floats across = from_middle / view->focal;
    strip->ray_x = view->forward_x + across * view->forward_y;
    strip->ray_y = view->forward_y - across * view->forward_x;
    strip->horizon = view->horizon + from_middle * view->tilt;

    bearings.stretch = lanes_sqrt(1 + across * across);
    bearings.row_slope = 1 / (view->focal * bearings.stretch);
    bearings.off_sun = 2 - 2 * strip->ray_y / bearings.stretch;
    Ints sky_column = ints_from_floats(*(const Floats *)&view->sky_columns[first_column] * 256);
    bearings.sky_index = (sky_column >> 8) * SKY_ROWS;
    bearings.sky_weight = texels_weight(sky_column & 255);
    bearings.horizon = sky_at(view, &bearings, floats_all(0));
    bearings.air = texels_mix(texels_of(view->world->hour->air), bearings.horizon,
                              0.06f / (0.08f + bearings.off_sun));
    return bearings;
}

LANES_INLINE Texels shade_sky(const View *view, const Bearings *bearings, Floats slope, int row)
{
    Texels sky = sky_at(view, bearings, slope + VIEW_DIP);
    float up = (float)row - view->sun_row;
    if (!view->sun_ahead || __builtin_fabsf(up) > view->sun_radius + 1) return sky;
    Floats across = bearings->columns - view->sun_column;
    Floats inside = view->sun_radius + 0.5f - lanes_sqrt(across * across + up * up);
    return texels_mix(sky, texels_of(view->world->hour->disc),
                      lanes_clamp(inside, 0, 1) * texels_extra(sky) * (1.0f / 255));
}

/* The surface where a texel is several pixels wide. The grain frays its edges, mottles the land and
 * ripples the water; `strength` is from 0 to 1. */
LANES_INLINE Texels shade_close_surface(const World *world, Points at, Floats height,
                                        Floats footprint, Floats strength)
{
    /* Sliding with height keeps the grain from streaking down cliffs. */
    Floats slide = height * (0.6f / WORLD_SIZE);
    Texels grain = texels_from_pyramid(world->grain, GRAIN_SIZE, GRAIN_LEVELS,
                                       (at.x + slide) * GRAIN_TILES, (at.y - slide) * GRAIN_TILES,
                                       footprint * (GRAIN_TILES * GRAIN_SIZE / WORLD_SIZE));
    grain = texels_mix(texels_of(GRAIN_FLAT), grain, strength);
    const float fray = GRAIN_FRAY / WORLD_SIZE / 128;
    at.x += floats_from_ints(((Ints)grain.red_blue >> 16) - 128) * fray;
    at.y += floats_from_ints(((Ints)grain.red_blue & 255) - 128) * fray;
    Texels color =
        texels_from_pyramid(world->surface, WORLD_SIZE, WORLD_LEVELS, at.x, at.y, footprint);

    Floats land = lanes_ramp(WATER_EDGE, SURFACE_LAND, texels_extra(color));
    Floats mottle =
        floats_from_ints(((Ints)grain.extra_green & 255) - 128) * land * (GRAIN_MOTTLE / 128);
    Floats ripple = (texels_extra(grain) - 128) * (1 - land) * GRAIN_RIPPLE;
    Ints kind = ints_from_floats(lanes_clamp(texels_extra(color) + ripple, 0, SURFACE_LAND));
    color = texels_mix(color, texels_of(0), lanes_at_least(-mottle, 0));
    color = texels_mix(color, texels_doubled(color), lanes_at_least(mottle, 0));
    color.extra_green = (Halves)(((Ints)color.extra_green & 255) | kind << 16);
    return color;
}

LANES_INLINE Texels shade_surface(const View *view, const Strip *strip, Floats depth, Floats change,
                                  Floats height)
{
    const float tile = 1.0f / WORLD_SIZE;
    Points at = {floats_mul_add(strip->ray_x, depth * tile,
                                floats_all((view->camera.x + WORLD_BIAS) * tile)),
                 floats_mul_add(strip->ray_y, depth * tile,
                                floats_all((view->camera.y + WORLD_BIAS) * tile))};
    /* The ground that a pixel covers: its width, or part of its length where that is more. */
    Floats footprint = depth * floats_max(floats_all(1 / view->focal), change * depth * -0.4f);
    if (lanes_any(depth < view->focal * GRAIN_REACH))
        return shade_close_surface(
            view->world, at, height, footprint,
            lanes_ramp(view->focal * GRAIN_REACH, view->focal * GRAIN_REACH / 2, depth));
    return texels_from_pyramid(view->world->surface, WORLD_SIZE, WORLD_LEVELS, at.x, at.y,
                               footprint);
}

/* Lays over the water the sky and land that it mirrors, more so the flatter it is seen. Returns
 * the strength of the sun's glitter. */
LANES_INLINE Floats shade_water(const View *view, const Strip *strip, const Bearings *bearings,
                                const Mirror *mirror, int row, Floats slope, Texels *color)
{
    Floats kind = texels_extra(*color), water = lanes_ramp(WATER_EDGE, 2 * WAVE_FLAT, kind);
    Floats wave = (lanes_at_most(kind, 2 * WAVE_FLAT) - (float)WAVE_FLAT) * (1.0f / WAVE_FLAT);
    Floats down = lanes_at_least(-slope, 0), rippled = down * (1 + wave * 0.4f);
    Texels mirrored = sky_at(view, bearings, rippled);

    Floats seen_row = (float)row - wave * down * (view->focal * 0.1f);
    Floats land = lanes_clamp((seen_row - mirror->lowest) * (45 / view->focal), 0, 1);
    if (lanes_any(land > 0)) {
        Floats source =
            lanes_clamp(2 * mirror->axis - seen_row, (float)row + 1, (float)view->height);
        Ints offsets = ints_from_floats(source) * (int)sizeof(Row) + lanes_index() * 4;
        mirrored =
            texels_mix(mirrored, texels_unpack(lanes_load(&strip->rows->color, offsets)), land);
    }
    Floats steep = rippled * 3.6f;
    *color = texels_mix(*color, mirrored, water * (0.08f + 0.8f / (1 + steep * steep)));

    Floats miss = down + wave * 0.3f - view->world->hour->disc_slope;
    Floats spread = 1 + bearings->off_sun / (0.004f + down * down * 0.16f) + miss * miss * 14;
    return lanes_at_most(water * (1 - land) * 1.25f / (spread * spread), 1);
}

LANES_INLINE Texels add_haze(const View *view, const Bearings *bearings, Texels color,
                             Floats distance, Floats height)
{
    Floats mist = (view->mist * MIST_HEIGHT * MIST_HEIGHT) /
                  floats_mul_add(height, height, floats_all(MIST_HEIGHT * MIST_HEIGHT));
    Floats thickness = lanes_at_least(distance - 50, 0) * (mist + view->haze);
    Floats clear = 1 / floats_mul_add(thickness, thickness + 0.7f, floats_all(1));
    Halves weight = texels_weight(ints_from_floats(255.9f - clear * 255.9f));
    return texels_blend(color, texels_blend(bearings->air, bearings->horizon, weight), weight);
}

/* The first slice that lies past the water in a row, in every lane. The search starts at `slice`,
 * the answer for the row above. */
LANES_INLINE int slice_past_water(const View *view, const Strip *strip, int row, int slice)
{
    float below = (view->tilt > 0 ? strip->horizon[0] : strip->horizon[LANES - 1]) - (float)row;
    while (slice > 0 && view->slices[slice - 1].depth * below > view->camera.altitude * view->focal)
        slice--;
    return slice;
}

static void shade_strip(const View *view, const Strip *strip, const Bearings *bearings, int column)
{
    Texels above = {0},
           glitter_color =
               texels_of(color_mix(view->world->hour->glow, view->world->hour->disc, 128));
    int slice = strip->mirror_count - 1;
    strip->rows[view->height].overhang = floats_all(0);
    strip->rows[view->height].color = texels_pack(bearings->air);
    for (int row = view->height - 1; row >= 0; row--) {
        Row *seen = &strip->rows[row];
        Floats slope = ((float)row - strip->horizon) * bearings->row_slope;
        Texels color;
        if (!lanes_any(seen->nearness > 0)) {
            color = shade_sky(view, bearings, slope, row);
        } else {
            Floats depth = 1 / lanes_at_least(seen->nearness, 1.0f / VIEW_DEPTH), glitter = {0};
            Floats distance = depth * bearings->stretch;
            Floats height = floats_mul_add(distance, slope, floats_all(view->camera.altitude));
            color = shade_surface(view, strip, depth, seen->change, height);
            if (lanes_any(texels_extra(color) < WATER_EDGE)) {
                slice = slice_past_water(view, strip, row, slice);
                glitter =
                    shade_water(view, strip, bearings, &strip->mirrors[slice], row, slope, &color);
            }
            color = add_haze(view, bearings, color, distance, height);
            color = texels_mix(color, glitter_color, glitter);
            if (lanes_any(depth > (float)VIEW_FADE_DEPTH))
                color = texels_mix(color, shade_sky(view, bearings, slope, row),
                                   lanes_ramp(VIEW_FADE_DEPTH, VIEW_DEPTH - 1, depth));
        }
        seen->color = texels_pack(texels_mix(color, above, seen[1].overhang));
        *(Ints *)&view->pixels[(view->height - 1 - row) * view->width + column] = seen->color;
        above = color;
    }
}

void KERNEL(draw_view)(const View *shared)
{
    /* A copy that no store can alias, so that its fields stay in registers. */
    const View view = *shared;
    Strip strip = {.rows = view.strip};
    strip.mirrors = (Mirror *)(strip.rows + view.height + 1);
    /* Right to left: what the last strip writes past the edge lands on pixels yet to be drawn. */
    for (int column = (view.width - 1) / LANES * LANES; column >= 0; column -= LANES) {
        Bearings bearings = take_bearings(&view, &strip, column);
        march_strip(&view, &strip);
        shade_strip(&view, &strip, &bearings, column);
        *(Floats *)&view.skyline[column] = strip.skyline;
    }
}
