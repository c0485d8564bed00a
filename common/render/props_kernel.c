/* Draws buildings, trees and lights over the landscape, from the furthest to the nearest. Each is
 * small enough to be projected at one scale. */
#include "common/render/haze.h"
#include "common/render/models.h"
#include "common/render/shapes.h"
#include "common/render/sightings.h"
#include "common/world/light.h"

enum { LAMP_HALO = 0xFF9030, LAMP_CORE = 0xFFF0B0, WINDOW_LIT = 0xFFE080, DARKNESS = 0x0C0A14 };

constexpr float GLOW_RADIUS_MIN = 1.4f; /* pixels; any smaller would twinkle as it crossed them */
constexpr float WINDOW_SCALE = 1.3f;    /* pixels to a unit at which windows begin to show */
constexpr float GLINT_PERIOD = 32.0f;   /* units flown; it divides the world's size */

/* Each material in shade, and square to the sun. */
typedef struct {
    Color tones[MATERIAL_COUNT][2];
} Palette;

/* One prop, ready to be drawn. */
typedef struct {
    Brush brush;
    const Sighting *seen;
    const Palette *palette;
    Dot foot, right, front; /* the last two are for one of its own units */
    float scale;            /* pixels to one of its units, upright */
    float away[2],
        lit[2];   /* how far its right and its front point from the eye, and to the light */
    float sunlit; /* 0 to 1 */
    Color air;
    float haze; /* the share that is air */
} Stand;

static Color material_color(const World *world, Material material)
{
    const Climate *climate = world->climate;
    if (material == MATERIAL_ROCK) return climate->rock[1];
    if (material == MATERIAL_YOUNG_LEAVES) return climate->forest[1];
    if (material == MATERIAL_LEAVES) return color_mix(climate->forest[0], climate->forest[1], 100);
    return MATERIALS[material].color;
}

static void mix_palette(const View *view, Palette *palette)
{
    const Hour *hour = view->world->hour;
    /* Lane 0 is the shade, and lane 1 the sun. */
    Floats sun = lanes_count_from(0) * 0.4f + 0.07f;
    Tint light = tint_add(
        tint_scale(tint_linear(tint_of(hour->sunlight)), sun * hour->sun_strength),
        tint_scale(tint_linear(tint_of(hour->skylight)), floats_all(0.8f * hour->sky_strength)));
    if (hour->night) light = tint_scale(light, floats_all(0.5f));
    for (Material material = 0; material < MATERIAL_COUNT; material++) {
        Color *tones = palette->tones[material], ink = MATERIALS[material].ink;
        if (view->style == STYLE_NATURAL) {
            Tint color = tint_of(material_color(view->world, material));
            color = tint_linear(light_as_seen(color, hour));
            Words seen = tint_pack(light_develop(tint_multiply(color, light)), floats_all(0));
            tones[0] = seen[0];
            tones[1] = seen[1];
        } else {
            tones[0] = color_mix(ink, 0, 85);
            tones[1] = ink;
        }
    }
}

static Stand set_up(const View *view, const Palette *palette, const Sighting *seen)
{
    const WorldProp *prop = seen->prop;
    float per_depth = 1 / seen->depth, scale = view->focal * per_depth;
    float size = sqrtf(prop->east * prop->east + prop->north * prop->north);
    Stand stand = {
        .brush = {view, seen->depth - MODELS[prop->kind].radius - 2 * DEPTH_BLEND, seen->opacity},
        .seen = seen,
        .palette = palette,
        .foot = {seen->column, seen->row},
        .scale = scale * size,
        .sunlit = view->style == STYLE_NATURAL ? (float)prop->sunlit / UINT8_MAX : 1};
    const float axes[2][2] = {{prop->north, -prop->east}, {prop->east, prop->north}};
    for (int i = 0; i < 2; i++) {
        float deeper = axes[i][0] * view->forward_x + axes[i][1] * view->forward_y;
        float across = axes[i][0] * view->forward_y - axes[i][1] * view->forward_x;
        float columns = (across - seen->across * per_depth * deeper) * scale;
        float rows = (view->camera.altitude - prop->z) * per_depth * deeper * scale;
        *(i ? &stand.front : &stand.right) = (Dot){columns, rows + columns * view->tilt};
        stand.away[i] = deeper + across * seen->across * per_depth;
        stand.lit[i] =
            (axes[i][0] * (float)view->world->light_side * LIGHT_X + axes[i][1] * LIGHT_Y) / size;
    }
    if (view->style == STYLE_NATURAL) {
        int column = CLAMP((int)seen->column, 0, view->width - 1);
        stand.haze = haze_share(view, floats_all(seen->distance), floats_all(prop->z))[0];
        stand.air =
            color_mix(view->hazes[0][column], view->hazes[1][column], (int)(stand.haze * 256));
    }
    return stand;
}

LANES_INLINE Points project(const Stand *stand, Floats x, Floats y, float z)
{
    return (Points){stand->foot.column + stand->right.column * x + stand->front.column * y,
                    stand->foot.row + stand->scale * z + stand->right.row * x +
                        stand->front.row * y};
}

LANES_INLINE Dot project_middle(const Stand *stand, const Part *part, float z)
{
    Points at = project(stand, floats_all(part->x), floats_all(part->y), z);
    return (Dot){at.x[0], at.y[0]};
}

/* `light` is the share of the sun that a surface would catch in the open, and `gloom` is the share
 * of darkness laid over it at close range. */
LANES_INLINE Ints tone(const Stand *stand, Material material, Floats light, Floats gloom)
{
    if (MATERIALS[material].has_twin) material += stand->seen->prop->lot >> material & 1;
    const Color *tones = stand->palette->tones[material];
    Texels color = texels_mix(texels_of(tones[0]), texels_of(tones[1]),
                              lanes_clamp(light, 0, 1) * (0.25f + 0.75f * stand->sunlit));
    color = texels_mix(color, texels_of(stand->air), floats_all(stand->haze));
    return texels_pack(texels_mix(color, texels_of(DARKNESS), gloom * (1 - stand->haze)));
}

LANES_INLINE Points between(Points from, Points to, float share)
{
    return (Points){lanes_lerp(from.x, to.x, floats_all(share)),
                    lanes_lerp(from.y, to.y, floats_all(share))};
}

/* A panel in each face, by shares of it: its margin at the bottom and the top, and those heights.
 */
static void draw_panels(const Brush *brush, const Quads *faces, Ints chosen, const float margins[2],
                        const float heights[2], Color color)
{
    Quads panels;
    for (int i = 0; i < 2; i++) {
        Points left = between(faces->corners[0], faces->corners[3], heights[i]),
               right = between(faces->corners[1], faces->corners[2], heights[i]);
        panels.corners[3 * i] = between(left, right, margins[i]);
        panels.corners[1 + i] = between(right, left, margins[i]);
    }
    shape_quads(brush, &panels, chosen, ints_all((int32_t)color));
}

static void draw_openings(const Stand *stand, const Quads *sides, Ints shown, Opening opening)
{
    Brush brush = stand->brush;
    Color dark = color_mix(DARKNESS, stand->air, (int)(stand->haze * 256));
    if (opening == OPENING_MOUTH) {
        draw_panels(&brush, sides, shown & (Ints){0, -1, 0, -1}, (float[]){0.24f, 0.35f},
                    (float[]){0.05f, 0.75f}, dark);
    } else if (opening == OPENING_WINDOWS && stand->scale > WINDOW_SCALE) {
        bool lit = brush.view->world->hour->lamplight > 0;
        brush.opacity *=
            smoothstep(WINDOW_SCALE, 1.6f * WINDOW_SCALE, stand->scale) * (lit ? 1 : 0.6f);
        draw_panels(&brush, sides, shown, (float[]){0.38f, 0.38f}, (float[]){0.45f, 0.78f},
                    lit ? WINDOW_LIT : dark);
    }
}

/* Each of a block's corners takes the place of the one `turns` before it. */
LANES_INLINE Points turned(Points corners, int turns)
{
    Ints lanes = (lanes_index() + turns) % QUADS;
    return (Points){lanes_pick(corners.x, lanes), lanes_pick(corners.y, lanes)};
}

/* A lane holds a corner, anticlockwise from above, and the side that runs from it to the next. */
static void draw_block(const Stand *stand, const Part *part)
{
    const Points corners = {{1, 1, -1, -1}, {-1, 1, 1, -1}},
                 normals = {{1, 0, -1, 0}, {0, 1, 0, -1}};
    const Floats gloom = {0.25f, 0.0625f, 0.25f, 0.0625f}; /* so that walls differ in shade too */
    const float least_area = 0.25f;
    Points low = project(stand, part->x + corners.x * part->base[0],
                         part->y + corners.y * part->base[1], part->bottom);
    Points high = project(stand, part->x + corners.x * part->crown[0],
                          part->y + corners.y * part->crown[1], part->top);
    bool is_pitched = part->crown[1] < part->base[1] / 2;

    Quads sides = {{low, turned(low, 1), turned(high, 1), high}};
    Ints shown = shape_areas(&sides) >= least_area;
    Floats facing = normals.x * stand->lit[0] + normals.y * stand->lit[1];
    shape_quads(&stand->brush, &sides, shown,
                tone(stand, part->material, facing * 0.7f + (is_pitched ? 0.6f : 0.4f),
                     gloom * (float)!is_pitched));
    draw_openings(stand, &sides, shown, part->opening);

    bool is_roofed = part->opening == OPENING_WINDOWS && part->material == MATERIAL_PLASTER;
    if (is_pitched || is_roofed) return;
    Quads top = {{high, turned(high, 1), turned(high, 2), turned(high, 3)}};
    if (shape_areas(&top)[0] >= least_area)
        shape_quads(&stand->brush, &top, (Ints){-1},
                    tone(stand, part->material, floats_all(0.75f), floats_all(0)));
}

static void draw_round(const Stand *stand, const Part *part)
{
    const View *view = stand->brush.view;
    float side = (float)view->world->light_side * LIGHT_X;
    Dot light = {(side * view->forward_y - LIGHT_Y * view->forward_x) * 0.8f, 0.45f};
    Ints tones = tone(stand, part->material, (Floats){0, 1}, (Floats){0.25f, 0});
    shape_round(&stand->brush, part->shape == SHAPE_CONE,
                project_middle(stand, part, (part->bottom + part->top) / 2),
                (Dot){part->base[0] * stand->scale, (part->top - part->bottom) / 2 * stand->scale},
                light, (Color[]){(Color)tones[0], (Color)tones[1]});
}

/* Each glint swells and dies as the camera moves, and is brightest toward the sun. */
static float glint_strength(const View *view, const Sighting *seen)
{
    float sunward =
        (view->forward_y * seen->depth - view->forward_x * seen->across) / seen->distance;
    float turns = view->camera.flown / GLINT_PERIOD + (float)seen->prop->lot / 256;
    float swell = MAX(lanes_cosine(floats_all(turns))[0], 0);
    return swell * (0.35f + 0.65f * smoothstep(0.2f, 0.95f, sunward) * (float)seen->prop->sunlit /
                                UINT8_MAX);
}

static void draw_light(const Stand *stand, const Part *part)
{
    Brush brush = stand->brush;
    const View *view = brush.view;
    bool is_glint = stand->seen->prop->kind == PROP_GLINT;
    float radius = part->base[0] * stand->scale;
    /* Close up, the windows take over. */
    if (part->shape == SHAPE_LAMP)
        brush.opacity *=
            view->world->hour->lamplight * (1 - 0.7f * smoothstep(2, 4.5f, stand->scale));
    if (brush.opacity < 0.01f) return;
    Dot half = {MAX(radius, GLOW_RADIUS_MIN), MAX(is_glint ? radius / 2 : radius, GLOW_RADIUS_MIN)};
    shape_glow(&brush, project_middle(stand, part, part->top), half,
               is_glint ? view->glitter : LAMP_HALO,
               is_glint ? view->world->hour->disc : LAMP_CORE);
}

static void draw_prop(const Stand *stand)
{
    const float layer_depth = 1000;
    const Model *model = &MODELS[stand->seen->prop->kind];
    const int count = model->part_count;
    struct {
        const Part *part;
        float depth;
    } sorted[MODEL_PARTS_MAX];
    for (int i = 0; i < count; i++) {
        const Part *part = &model->parts[i];
        float depth =
            part->x * stand->away[0] + part->y * stand->away[1] - (float)part->layer * layer_depth;
        int at = i;
        for (; at > 0 && sorted[at - 1].depth < depth; at--) sorted[at] = sorted[at - 1];
        sorted[at].part = part;
        sorted[at].depth = depth;
    }
    for (int i = 0; i < count; i++) {
        const Part *part = sorted[i].part;
        if (part->shape == SHAPE_BLOCK)
            draw_block(stand, part);
        else if (part->shape < SHAPE_LAMP)
            draw_round(stand, part);
        else
            draw_light(stand, part);
    }
}

void KERNEL(draw_props)(const View *shared)
{
    /* A copy that no store can alias. */
    const View view = *shared;
    Palette palette;
    mix_palette(&view, &palette);
    for (const Sighting *seen = KERNEL(sightings_gather)(shared); seen; seen = seen->nearer) {
        float strength = seen->prop->kind == PROP_GLINT ? glint_strength(&view, seen) : 1;
        if (strength == 0) continue;
        Stand stand = set_up(&view, &palette, seen);
        stand.brush.opacity *= strength;
        draw_prop(&stand);
    }
}
