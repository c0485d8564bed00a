#include <math.h>

#include "common/base/numbers.h"
#include "common/canvas/tint.h"
#include "common/render/local/brushes.h"
#include "common/render/texels.h"

enum { POSTER_FLATNESS = 190 }; /* of 255 */
enum { MEMORY_COLOR = 0x5868A0 };

constexpr float TORCH_FALLOFF = 0.1f; /* over the square of the distance */
constexpr float SUN_RADIUS = 0.035f;  /* as a slope */
/* Added to a place in a texture to keep it above 1, as tap_level() needs. */
constexpr float TEXTURE_ORIGIN = 32.0f;

LANES_INLINE Floats load(const float *values, int x)
{
    return *(const Floats *)(values + x);
}

LANES_INLINE Ints *pixels_at(const Sheet *sheet, int x, int row)
{
    return (Ints *)(sheet->pixels + row * sheet->stride + x);
}

LANES_INLINE Tint tint_from(Light light)
{
    return (Tint){floats_all(light.red), floats_all(light.green), floats_all(light.blue)};
}

LANES_INLINE Halves halves_of(Floats low, Floats high)
{
    return (Halves)(ints_from_floats(low) | ints_from_floats(high) << 16);
}

/* Factors from 0 to 2, as 128ths. The top byte's is 1. */
LANES_INLINE Texels factors_of(Tint tint)
{
    return (Texels){
        halves_of(lanes_at_most(tint.blue * 128, 256), lanes_at_most(tint.red * 128, 256)),
        halves_of(lanes_at_most(tint.green * 128, 256), floats_all(128))};
}

LANES_INLINE Texels texels_times(Texels texels, Texels factors)
{
    return (Texels){halves_saturated(texels.red_blue * factors.red_blue >> 7),
                    halves_saturated(texels.extra_green * factors.extra_green >> 7)};
}

LANES_INLINE Tint light_at(const Sheet *sheet, Floats depth)
{
    const Scenery *scenery = sheet->scenery;
    Floats near = 1 / (1 + depth * depth * TORCH_FALLOFF);
    Tint light = tint_mix(tint_from(scenery->far), tint_from(scenery->near), near);
    if (!sheet->is_poster) return light;
    Floats white = local_map_is_underground(scenery->map) ? light.green : floats_all(1);
    return (Tint){white, white, white};
}

LANES_INLINE Floats fog_at(const Scenery *scenery, Floats depth)
{
    Floats share = lanes_ramp(0, scenery->range, depth);
    return share * (0.35f + 0.65f * share);
}

LANES_INLINE Halves weight_of(Floats share)
{
    return texels_weight(ints_from_floats(share * 255.9f));
}

LANES_INLINE Texels read_level(const Scenery *scenery, Ints offsets, Floats size, Points at)
{
    Tap tap = tap_level(size, at);
    tap.near += offsets;
    tap.far += offsets;
    return texels_read_now(scenery->textures[0], tap);
}

LANES_INLINE Texels read_texture(const Scenery *scenery, Ints textures, Detail detail, Points at)
{
    Ints offsets = textures * TEXTURE_LENGTH;
    Texels fine = read_level(scenery, offsets, detail.size, at);
    if (!lanes_any(detail.coarser > 0)) return fine;
    return texels_blend(fine, read_level(scenery, offsets, detail.size * 0.5f, at),
                        texels_weight(detail.coarser));
}

LANES_INLINE Tap tap_ground(const GroundLevel *ground, int level, Points at)
{
    float scale = (float)(GROUND_DETAIL * 256 >> level);
    Ints x = ints_from_floats(lanes_clamp(at.x * scale - 128, 0, (float)ground->width * 256 - 257));
    Ints y =
        ints_from_floats(lanes_clamp(at.y * scale - 128, 0, (float)ground->height * 256 - 257));
    Ints index = (y >> 8) * ground->width + (x >> 8);
    return (Tap){index, index + ground->width, texels_weight(x & 255), texels_weight(y & 255)};
}

LANES_INLINE Detail ground_detail(const Sheet *sheet, const GroundRow *row)
{
    float footprint =
        sheet->is_poster ? TEXTURE_SIZE : row->footprint * TEXTURE_SIZE / TEXTURE_TILES;
    return detail_for(floats_all(footprint), TEXTURE_SIZE, TEXTURE_LEVELS);
}

/* `at` is on the map. */
LANES_INLINE Texels read_ground(const Sheet *sheet, Ints textures, Detail detail, Points at)
{
    return read_texture(sheet->scenery, textures, detail,
                        (Points){at.x * (1.0f / TEXTURE_TILES) + TEXTURE_ORIGIN,
                                 at.y * (1.0f / TEXTURE_TILES) + TEXTURE_ORIGIN});
}

static void paint_swatches(const Sheet *sheet, const GroundRow *first, Swatches *swatches)
{
    Detail detail = ground_detail(sheet, first);
    for (int texture = 0; texture < GROUND_TEXTURES; texture++)
        for (int y = 0; y < swatches->side && sheet->scenery->painted[texture]; y++)
            for (int x = 0; x < swatches->side + LANES; x += LANES) {
                Points at = {first->x + lanes_count_from((float)x) * first->x_step,
                             floats_all(first->y + (float)y * first->x_step)};
                *(Ints *)&swatches->pixels[y][texture][x] =
                    texels_pack(read_ground(sheet, ints_all(texture), detail, at));
            }
}

LANES_INLINE Texels read_swatches(const Swatches *swatches, Ints textures, int x, int y)
{
    const uint32_t *first = &swatches->pixels[y % swatches->side][0][x % swatches->side];
    return texels_unpack(lanes_load(first, (textures * SWATCH_STRIDE + lanes_index()) * 4));
}

static void paint_ground(const Sheet *sheet, const GroundRow *row)
{
    const Scenery *scenery = sheet->scenery;
    float fineness = log2f(CLAMP(row->footprint * GROUND_DETAIL, 1.0f, 1 << (GROUND_LEVELS - 1)));
    int level = (int)(fineness + 0.4f);
    const GroundLevel *ground = &scenery->ground[level];
    Detail detail = ground_detail(sheet, row);
    Floats depth = floats_all(row->depth), middle = floats_all((float)row->row + 0.5f);
    Texels light = factors_of(tint_multiply(light_at(sheet, depth), tint_from(row->light)));
    Texels fog = texels_of(sheet->fog);
    Halves fogged = weight_of(fog_at(scenery, depth));
    for (int x = row->left / LANES * LANES; x < row->right; x += LANES) {
        if (row->walls && !lanes_any((middle < load(row->walls->top, x) + 0.5f) |
                                     (middle > load(row->walls->bottom, x) - 0.5f)))
            continue;
        Floats columns = lanes_count_from((float)x);
        Points at = {row->x + columns * row->x_step, row->y + columns * row->y_step};
        Tap tap = tap_ground(ground, level, at);
        Texels color = texels_read_now(ground->texels, tap);
        Ints textures = ints_all(TEXTURE_ROCK);
        if (row->is_ceiling)
            color = texels_blend(color, texels_of(0x606060), texels_weight(ints_all(90)));
        else
            textures = (Ints)((Words)lanes_load(ground->texels, tap.near * 4) >> 24);
        at.y -= (Floats)((Ints)floats_all(row->drift) & (textures == TEXTURE_RIPPLES));
        color =
            texels_times(color, row->swatches ? read_swatches(row->swatches, textures, x, row->row)
                                              : read_ground(sheet, textures, detail, at));
        *pixels_at(sheet, x, row->row) =
            texels_pack(texels_blend(texels_times(color, light), fog, fogged));
    }
}

LANES_INLINE Floats skyline_slopes(const Skyline *skyline, Floats turns)
{
    Floats steps = turns * (float)SKYLINE_STEPS;
    Ints index = ints_from_floats(steps);
    return lanes_lerp((Floats)lanes_load(skyline->slopes, index * 4),
                      (Floats)lanes_load(skyline->slopes + 1, index * 4),
                      steps - floats_from_ints(index));
}

static void paint_sky(const Sheet *sheet, const SkyView *view)
{
    const Scenery *scenery = sheet->scenery;
    float radius = SUN_RADIUS * view->focal * (float)sheet->squeeze;
    for (int x = 0; x < sheet->width; x += LANES) {
        Floats turns = load(view->turns, x), rise = load(view->shortens, x) / view->focal;
        Floats tops[SKYLINES], aside = lanes_count_from((float)x + 0.5f - view->sun_x);
        for (int line = 0; line < SKYLINES; line++)
            tops[line] = skyline_slopes(&scenery->skylines[line], turns) / rise;
        Ints column = ints_from_floats(turns * (SKY_COLUMNS * 256.0f));
        bool near_sun = lanes_any(lanes_abs(aside) < radius + 1);
        for (int row = 0; row < (int)view->horizon; row++) {
            float up = view->horizon - (float)row - 0.5f;
            Floats slope = lanes_at_most(rise * up, 20);
            Ints place = ints_from_floats(slope * (SKY_ROWS * 256.0f) / (slope + SKY_MIDDLE));
            Ints index = (column >> 8) * SKY_ROWS + (place >> 8);
            Texels color = texels_read_now(
                scenery->world->sky[0], (Tap){index, index + SKY_ROWS, texels_weight(place & 255),
                                              texels_weight(column & 255)});
            if (near_sun) {
                float below = ((float)row + 0.5f - view->sun_y) * (float)sheet->squeeze;
                Floats disc =
                    lanes_ramp(radius, radius - 1.5f, lanes_sqrt(aside * aside + below * below));
                color = texels_mix(color, texels_of(scenery->hour->disc),
                                   disc * texels_extra(color) * (1.0f / 255));
            }
            for (int line = 0; line < SKYLINES; line++)
                if (lanes_any(tops[line] > up - 0.5f))
                    color = texels_mix(color, texels_of(scenery->skylines[line].color),
                                       lanes_clamp(tops[line] - up + 0.5f, 0, 1));
            *pixels_at(sheet, x, row) = texels_pack(color);
        }
    }
}

static void paint_span_strip(const Sheet *sheet, const Spans *spans, int x)
{
    const Scenery *scenery = sheet->scenery;
    Floats top = load(spans->top, x), bottom = load(spans->bottom, x);
    float first = (float)sheet->height, last = 0;
    for (int lane = 0; lane < LANES; lane++)
        if (top[lane] < bottom[lane]) first = MIN(first, top[lane]), last = MAX(last, bottom[lane]);
    Floats depth = load(spans->depth, x), u_step = load(spans->u_step, x);
    Floats u = load(spans->u, x) + TEXTURE_ORIGIN, v = load(spans->v, x) + TEXTURE_ORIGIN;
    Floats v_step = load(spans->v_step, x);
    Detail detail =
        detail_for(load(spans->footprint, x) * (float)TEXTURE_SIZE, TEXTURE_SIZE, TEXTURE_LEVELS);
    Ints textures = *(const Ints *)(spans->texture + x);
    Tint tint = {load(spans->red, x), load(spans->green, x), load(spans->blue, x)};
    Texels light = factors_of(tint_multiply(tint, light_at(sheet, depth)));
    Texels fog = texels_of(sheet->fog);
    Halves fogged = weight_of(fog_at(scenery, depth));
    Halves flatten = texels_weight((textures < TEXTURE_HOUSE) & POSTER_FLATNESS);
    for (int row = (int)MAX(first, 0.0f); (float)row < MIN(last, (float)sheet->height); row++) {
        Floats middle = floats_min(floats_max(floats_all((float)row + 0.5f), top), bottom);
        Texels texels = read_texture(scenery, textures, detail,
                                     (Points){u + u_step * middle, v + v_step * middle});
        if (sheet->is_poster) texels = texels_blend(texels, texels_of(0x808080), flatten);
        Texels color = texels_blend(texels_blend(texels_times(texels, light), fog, fogged), texels,
                                    texels_weight((Ints)texels.extra_green >> 16));
        Floats cover = lanes_at_most(bottom, (float)row + 1) - lanes_at_least(top, (float)row);
        Ints *pixels = pixels_at(sheet, x, row);
        if (lanes_any(cover < 1))
            color = texels_mix(texels_unpack(*pixels), color, lanes_at_least(cover, 0));
        *pixels = texels_pack(color);
    }
}

static void paint_spans(const Sheet *sheet, const Spans *spans)
{
    for (int x = 0; x < sheet->width; x += LANES) paint_span_strip(sheet, spans, x);
}

/* `color` is already multiplied by its top byte. */
LANES_INLINE Ints over(Ints under, Texels color)
{
    Ints clear = 256 - ((Ints)color.extra_green >> 16);
    Halves keep = (Halves)(clear | clear << 16);
    Texels old = texels_unpack(under);
    return texels_pack(
        (Texels){halves_saturated(color.red_blue + (old.red_blue * keep >> 8)),
                 halves_saturated(color.extra_green + (old.extra_green * keep >> 8))});
}

static void paint_patch(const Sheet *sheet, const Patch *patch)
{
    const Scenery *scenery = sheet->scenery;
    Floats depth = floats_all(patch->depth), fogged = fog_at(scenery, depth);
    Tint tint = tint_from(patch->light);
    if (!patch->shines) tint = tint_multiply(tint, light_at(sheet, depth));
    Texels light = factors_of(tint_scale(tint, (1 - fogged) * patch->opacity));
    light.extra_green =
        (Halves)(((Ints)light.extra_green & 0xFFFF) | (int)(patch->opacity * 128) << 16);
    Texels fog = factors_of(tint_scale(tint_of(sheet->fog), fogged * patch->opacity));
    fog.extra_green = (Halves)((Ints)fog.extra_green & 0xFFFF);

    float u_step = patch->u_span / patch->width, v_step = patch->v_span / patch->height;
    /* Figures overlap many deep, so they make do with the nearest level. */
    Floats size = detail_for(floats_all(MAX(u_step, v_step * 0.7f) * TEXTURE_SIZE * 1.3f),
                             TEXTURE_SIZE, TEXTURE_LEVELS)
                      .size;
    Ints offsets = ints_all((int)patch->texture * TEXTURE_LENGTH),
         solid = ints_all(patch->texture < FIGURE_FIRST) * 255;
    int top = (int)MAX(patch->top + 0.5f, 0.0f), left = (int)MAX(patch->left + 0.5f, 0.0f);
    float right = MIN(patch->left + patch->width, (float)sheet->width);
    float bottom = MIN(patch->top + patch->height, (float)sheet->height);
    for (int x = left / LANES * LANES; (float)x < right; x += LANES) {
        Floats columns = lanes_count_from((float)x + 0.5f), limit = floats_all(bottom);
        if (patch->hidden_beyond)
            limit = floats_select(depth > load(patch->hidden_beyond, x),
                                  floats_min(limit, load(patch->hidden_from, x)), limit);
        limit = floats_select((columns > (float)left) & (columns < right), limit, floats_all(0));
        Floats u = (columns - patch->left) * u_step + (patch->u + TEXTURE_ORIGIN);
        for (int row = top;; row++) {
            Ints shows = limit > (float)row + 0.5f;
            if (!lanes_any(shows)) break;
            float v = ((float)row + 0.5f - patch->top) * v_step + patch->v + TEXTURE_ORIGIN;
            Texels texels = read_level(scenery, offsets, size, (Points){u, floats_all(v)});
            texels.extra_green |= (Halves)(solid << 16);
            if (!lanes_any(texels_pack(texels) != 0)) continue;
            Ints opacity = (Ints)texels.extra_green >> 16;
            Halves cover = (Halves)(opacity | opacity << 16);
            Texels color = texels_times(texels, light);
            color.red_blue += fog.red_blue * cover >> 7;
            color.extra_green += fog.extra_green * cover >> 7;
            Ints *pixels = pixels_at(sheet, x, row);
            *pixels = ints_select(shows, over(*pixels, color), *pixels);
        }
    }
}

LANES_INLINE Ints as_seen(Ints packed, Floats sight)
{
    Floats memory = lanes_ramp(0.052f, 0.72f, tint_luma(tint_unpack(packed))) *
                    lanes_ramp(SIGHT_UNKNOWN, SIGHT_REMEMBERED, sight);
    return texels_pack(
        texels_mix(texels_mix(texels_of(UNSEEN_COLOR), texels_of(MEMORY_COLOR), memory),
                   texels_unpack(packed), lanes_ramp(SIGHT_REMEMBERED, SIGHT_FULL, sight)));
}

static void paint_veil(const Sheet *sheet, const Veil *veil)
{
    const int *sights = veil->sights;
    bool is_unseen = !(sights[0] | sights[1] | sights[2] | sights[3]);
    int right = MIN(veil->left + veil->side, sheet->width);
    int bottom = MIN(veil->top + veil->side, sheet->height);
    float side = (float)veil->side;
    for (int x = MAX(veil->left, 0) / LANES * LANES; x < right; x += LANES) {
        Floats columns = lanes_count_from((float)(x - veil->left) + 0.5f);
        Floats across = lanes_smooth(0, side, columns);
        Floats upper =
            lanes_lerp(floats_all((float)sights[0]), floats_all((float)sights[1]), across);
        Floats lower =
            lanes_lerp(floats_all((float)sights[2]), floats_all((float)sights[3]), across);
        for (int row = MAX(veil->top, 0); row < bottom; row++) {
            Ints *pixels = pixels_at(sheet, x, row), seen = ints_all(UNSEEN_COLOR);
            if (!is_unseen) {
                float down = smoothstep(0, side, (float)(row - veil->top) + 0.5f);
                seen = as_seen(*pixels, lanes_lerp(upper, lower, floats_all(down)));
            }
            *pixels = ints_select((columns > 0) & (columns < side), seen, *pixels);
        }
    }
}

/* With few inks, soft colours would all come out as one grey. So tones are stretched, and a colour
 * either becomes a pure hue or loses its hue. */
LANES_INLINE Ints posterised(Ints packed, Look look)
{
    Tint tint = tint_unpack(packed);
    Floats tone = lanes_ramp(0.06f, 0.8f, tint_luma(tint));
    Tint inked = {tone, tone, tone};
    if (look.colors != COLORS_NONE) {
        Floats high = floats_max(tint.red, floats_max(tint.green, tint.blue));
        Floats low = floats_min(tint.red, floats_min(tint.green, tint.blue));
        Floats per_chroma = 1 / (high - low + 0.001f);
        Tint hue = {lanes_smooth(0.6f, 0.9f, (tint.red - low) * per_chroma),
                    lanes_smooth(0.45f, 0.6f, (tint.green - low) * per_chroma),
                    lanes_smooth(0.6f, 0.9f, (tint.blue - low) * per_chroma)};
        inked = tint_mix(inked, tint_scale(hue, lanes_ramp(0.05f, 0.45f, high) * (2.0f / 3)),
                         lanes_smooth(0.3f, 0.42f, (high - low) / (high + 0.02f)));
        inked = tint_mix(inked, tint_add(inked, tint_of(0x555555)), lanes_ramp(0.8f, 0.92f, high));
    }
    return (Ints)tint_pack(inked, floats_all(0));
}

static void print_sheet(const Sheet *sheet, Canvas *canvas)
{
    for (int row = 0; row < sheet->height; row++) {
        Color *first = canvas->pixels + row * sheet->squeeze * canvas->width;
        for (int x = 0; x < sheet->width; x += LANES) {
            Ints packed = *pixels_at(sheet, x, row) & COLOR_BITS;
            *(Ints *)(first + x) =
                canvas->look.colors <= COLORS_16 ? posterised(packed, canvas->look) : packed;
        }
        if (sheet->squeeze > 1) memcpy(first + canvas->width, first, canvas->width * sizeof *first);
    }
}

const Brushes KERNEL(brushes) = {.ground = paint_ground,
                                 .swatches = paint_swatches,
                                 .sky = paint_sky,
                                 .spans = paint_spans,
                                 .patch = paint_patch,
                                 .veil = paint_veil,
                                 .print = print_sheet};
