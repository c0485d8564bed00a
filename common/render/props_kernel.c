/* Draws buildings, trees and lights over the landscape, from the furthest to the nearest. Each is
 * small enough to be projected at one scale. */
#include "common/render/haze.h"
#include "common/render/models.h"
#include "common/render/shapes.h"
#include "common/render/sightings.h"
#include "common/world/light.h"

enum { LAMP_HALO = 0xFF9030, LAMP_CORE = 0xFFF0B0, WINDOW_LIT = 0xFFE080, DARKNESS = 0x0C0A14 };

#define GLOW_RADIUS_MIN 1.4f /* pixels; any smaller would twinkle as it crossed them */
#define WINDOW_SCALE 1.3f    /* pixels to a unit at which windows begin to show */
#define GLINT_PERIOD 32.0f   /* units flown; it divides the world's size */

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
    int haze; /* of 256 */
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
        stand.haze =
            (int)(256 * haze_share(view, floats_all(seen->distance), floats_all(prop->z))[0]);
        stand.air = color_mix(view->hazes[0][column], view->hazes[1][column], stand.haze);
    }
    return stand;
}

LANES_INLINE Dot project(const Stand *stand, float x, float y, float z)
{
    return (Dot){stand->foot.column + stand->right.column * x + stand->front.column * y,
                 stand->foot.row + stand->right.row * x + stand->front.row * y + stand->scale * z};
}

/* `light` is the share of the sun that the surface would catch in the open. */
LANES_INLINE Color tone(const Stand *stand, Material material, float light)
{
    if (MATERIALS[material].has_twin) material += stand->seen->prop->lot >> material & 1;
    const Color *tones = stand->palette->tones[material];
    light = CLAMP(light, 0, 1) * (0.25f + 0.75f * stand->sunlit);
    return color_mix(color_mix(tones[0], tones[1], (int)(light * 256)), stand->air, stand->haze);
}

LANES_INLINE Dot between(Dot from, Dot to, float share)
{
    return (Dot){lerp(from.column, to.column, share), lerp(from.row, to.row, share)};
}

/* A panel in a face, by shares of it: its margin at the bottom and the top, and those heights. */
static void draw_panel(const Brush *brush, const Dot face[4], const float margins[2],
                       const float heights[2], Color color)
{
    Dot panel[4];
    for (int i = 0; i < 2; i++) {
        Dot left = between(face[0], face[3], heights[i]),
            right = between(face[1], face[2], heights[i]);
        panel[3 * i] = between(left, right, margins[i]);
        panel[1 + i] = between(right, left, margins[i]);
    }
    shape_quad(brush, panel, color);
}

static void draw_opening(const Stand *stand, const Dot face[4], Opening opening)
{
    Brush brush = stand->brush;
    Color dark = color_mix(DARKNESS, stand->air, stand->haze);
    if (opening == OPENING_MOUTH) {
        draw_panel(&brush, face, (float[]){0.24f, 0.35f}, (float[]){0.05f, 0.75f}, dark);
    } else if (stand->scale > WINDOW_SCALE) {
        bool lit = brush.view->world->hour->lamplight > 0;
        brush.opacity *=
            smoothstep(WINDOW_SCALE, 1.6f * WINDOW_SCALE, stand->scale) * (lit ? 1 : 0.6f);
        draw_panel(&brush, face, (float[]){0.38f, 0.38f}, (float[]){0.45f, 0.78f},
                   lit ? WINDOW_LIT : dark);
    }
}

static void draw_block(const Stand *stand, const Part *part)
{
    /* Anticlockwise from above. Side i runs from corner i to the next, and faces along NORMALS[i].
     */
    static const float CORNERS[4][2] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    static const float NORMALS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const float least_area = 0.25f;
    Dot low[4], high[4];
    for (int i = 0; i < 4; i++) {
        low[i] = project(stand, part->x + CORNERS[i][0] * part->base[0],
                         part->y + CORNERS[i][1] * part->base[1], part->bottom);
        high[i] = project(stand, part->x + CORNERS[i][0] * part->crown[0],
                          part->y + CORNERS[i][1] * part->crown[1], part->top);
    }
    bool is_pitched = part->crown[1] < part->base[1] / 2;
    for (int i = 0; i < 4; i++) {
        Dot face[4] = {low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]};
        if (shape_quad_area(face) < least_area) continue;
        float facing = NORMALS[i][0] * stand->lit[0] + NORMALS[i][1] * stand->lit[1];
        Color color = tone(stand, part->material, facing * 0.7f + (is_pitched ? 0.6f : 0.4f));
        /* In shade too, walls that meet must differ. */
        int gloom = is_pitched ? 0 : (256 - stand->haze) * (i % 2 ? 1 : 4) / 16;
        shape_quad(&stand->brush, face, color_mix(color, DARKNESS, gloom));
        if (part->opening == OPENING_WINDOWS || (part->opening == OPENING_MOUTH && i % 2))
            draw_opening(stand, face, part->opening);
    }
    bool is_roofed = part->opening == OPENING_WINDOWS && part->material == MATERIAL_PLASTER;
    if (!is_pitched && !is_roofed && shape_quad_area(high) >= least_area)
        shape_quad(&stand->brush, high, tone(stand, part->material, 0.75f));
}

static void draw_round(const Stand *stand, const Part *part)
{
    const View *view = stand->brush.view;
    float side = (float)view->world->light_side * LIGHT_X;
    Dot light = {(side * view->forward_y - LIGHT_Y * view->forward_x) * 0.8f, 0.45f};
    Color tones[2] = {color_mix(tone(stand, part->material, 0), DARKNESS, (256 - stand->haze) / 4),
                      tone(stand, part->material, 1)};
    shape_round(&stand->brush, part->shape == SHAPE_CONE,
                project(stand, part->x, part->y, (part->bottom + part->top) / 2),
                (Dot){part->base[0] * stand->scale, (part->top - part->bottom) / 2 * stand->scale},
                light, tones);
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
    shape_glow(&brush, project(stand, part->x, part->y, part->top), half,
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
