#include "common/render/relief_ground.h"

#include <math.h>

#include "common/render/texels.h"

enum { SHADE = 0x141C3C, SUNSHINE = 0xFFF8DC, WRAP = WORLD_SIZE - 1 };

constexpr float SHELF_DEPTH = 5.0f; /* units at which the sea is half way to its darkest */
constexpr float INK_SHADE =
    -0.22f; /* the relief below which sixteen colours use their darker ink */

/* The middles of the pixels from that column on. */
LANES_INLINE Floats eastings(const ReliefFrame *frame, int col)
{
    return frame->left + lanes_count_from((float)col + 0.5f) * frame->pixel_width;
}

/* world_height() along a row of `count` pixels, from the one before the first. */
static void survey_row(const Painter *painter, float y, int level, float *heights, int count)
{
    int size = WORLD_SIZE >> level;
    float per_unit = 1 / (float)(1 << level), row = y * per_unit - 0.5f, top = floorf(row);
    const int16_t *upper = &painter->world->heights[PYRAMID_INDEX(size, 0, (int)top & (size - 1))];
    for (int col = 0; col < count; col += LANES) {
        Floats column = eastings(painter->frame, col - 1) * per_unit - 0.5f, lines[2];
        Ints left = lanes_floor(column);
        for (int i = 0; i < 2; i++) {
            Ints pair = lanes_load(upper + i * (size + 1), (left & (size - 1)) * 2);
            lines[i] = lanes_lerp(floats_from_ints((Ints)((Words)pair << 16) >> 16),
                                  floats_from_ints(pair >> 16), column - floats_from_ints(left));
        }
        *(Floats *)(heights + col) =
            lanes_lerp(lines[0], lines[1], floats_all(row - top)) * (1.0f / HEIGHT_STEPS);
    }
}

/* The shore is drawn from the heights, so here the sea is sand. */
LANES_INLINE Ints land_ink(const Color *inks, Ints grounds)
{
    grounds = ints_select(grounds == GROUND_WATER, ints_all(GROUND_BEACH), grounds);
    if ((int)LANES < GROUND_COUNT) return lanes_load(inks, grounds * 4);
    return (Ints)lanes_pick(*(const Floats *)inks, grounds);
}

/* Blends the four cells around each point. */
LANES_INLINE Texels land_color(const Painter *painter, Floats x, float y)
{
    Ints column = ints_from_floats((x - 0.5f) * 256), left = column >> 8 & WRAP;
    int row = (int)((y - 0.5f) * 256);
    Texels lines[2];
    for (int i = 0; i < 2; i++) {
        const uint8_t *cells = painter->world->grounds[((row >> 8) + i) & WRAP];
        Ints pair = lanes_load(cells, left);
        Ints next = ints_select(left == WRAP, ints_all(cells[0]), pair >> 8 & 255);
        lines[i] = texels_blend(texels_unpack(land_ink(painter->grounds, pair & 255)),
                                texels_unpack(land_ink(painter->grounds, next)),
                                texels_weight(column & 255));
    }
    return texels_blend(lines[0], lines[1], texels_weight(ints_all(row & 255)));
}

LANES_INLINE Ints inked(const Painter *painter, Floats x, float y, Floats height, Floats relief)
{
    const uint8_t *cells = painter->world->grounds[(int)floorf(y) & WRAP];
    Ints grounds = lanes_load(cells, lanes_floor(x) & WRAP) & 255;
    return ints_select(height < 0, ints_all((int32_t)painter->grounds[GROUND_WATER]),
                       ints_select(relief > INK_SHADE, land_ink(painter->grounds, grounds),
                                   land_ink(painter->shaded, grounds)));
}

/* `lines` are the heights above, along and below the row, from the pixel before its first. */
static void paint_row(const Painter *painter, float *const lines[RELIEF_ROWS], float y,
                      Color *pixels, int width)
{
    const ReliefFrame *frame = painter->frame;
    const Climate *climate = painter->world->climate;
    Texels shallows = texels_of(color_mix(climate->shallows, climate->deeps, 40));
    Texels deeps = texels_of(color_mix(climate->deeps, SHADE, 40));
    for (int col = 0; col < width; col += LANES) {
        Floats height = *(const Floats *)(lines[1] + col + 1), x = eastings(frame, col);
        Floats east = *(const Floats *)(lines[1] + col + 2) - *(const Floats *)(lines[1] + col);
        Floats north =
            *(const Floats *)(lines[0] + col + 1) - *(const Floats *)(lines[2] + col + 1);
        Floats dry = height / ((lanes_abs(east) + lanes_abs(north)) * 0.5f + 1e-3f) + 0.5f;
        east *= 0.5f / frame->pixel_width;
        north *= 0.5f / frame->pixel_height;
        Floats relief = (east - north) * 0.7f / lanes_sqrt(1 + east * east + north * north);
        if (painter->is_inked) {
            *(Ints *)(pixels + col) = inked(painter, x, y, height, relief);
            continue;
        }
        Floats depth = lanes_at_least(-height, 0);
        Texels color = texels_mix(shallows, deeps, depth / (depth + SHELF_DEPTH));
        if (lanes_any(dry > 0)) {
            Ints light = ints_select(relief < 0, ints_all(SHADE), ints_all(SUNSHINE));
            Texels land = texels_blend(
                land_color(painter, x, y), texels_unpack(light),
                texels_weight(ints_from_floats(floats_max(relief * -190, relief * 85))));
            color = texels_mix(color, land, lanes_clamp(dry, 0, 1));
        }
        *(Ints *)(pixels + col) = texels_pack(color);
    }
}

void KERNEL(relief_ground)(Canvas *canvas, const Painter *painter, float *rows)
{
    const ReliefFrame *frame = painter->frame;
    int stride = canvas->width + RELIEF_ROW_SPARE, level = 0;
    while (level < WORLD_LEVELS - 1 && (float)(2 << level) <= frame->pixel_width) level++;
    for (int row = 1 - RELIEF_ROWS; row < canvas->height; row++) {
        float y = frame->top - ((float)row + 0.5f) * frame->pixel_height, *lines[RELIEF_ROWS];
        for (int i = 0; i < RELIEF_ROWS; i++)
            lines[i] = rows + (row + RELIEF_ROWS + i) % RELIEF_ROWS * stride;
        survey_row(painter, y - frame->pixel_height, level, lines[2], canvas->width + LANES + 1);
        if (row >= 0)
            paint_row(painter, lines, y, canvas->pixels + (size_t)row * canvas->width,
                      canvas->width);
    }
}
