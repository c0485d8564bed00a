#include "common/scenes/fly/signs.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/label.h"
#include "common/world/places.h"

enum { SIGHT_POINTS = 12, SIGHT_LEVEL = 2 };

/* Units. A name fades in between the first two distances. */
constexpr float FAR_DISTANCE = 190.0f;
constexpr float CLEAR_DISTANCE = 165.0f;

/* Units above the ground, which clear what stands there. */
static const float SIGN_HEIGHTS[PLACE_KINDS] = {[PLACE_FOREST] = 9,   [PLACE_RIVER] = 5,
                                                [PLACE_TOWN] = 12.5f, [PLACE_CAVE] = 7.5f,
                                                [PLACE_DUNGEON] = 12, [PLACE_MAZE] = 8};

/* From 0 for a place behind a hill, to 1 for one in plain sight. */
static float visibility(const World *world, const Camera *camera, const Place *place, float height)
{
    float east = world_offset(camera->x, place->x), north = world_offset(camera->y, place->y);
    float clearance = INFINITY;
    for (int i = 1; i < SIGHT_POINTS; i++) {
        float share = (float)i / SIGHT_POINTS;
        float ground =
            world_height(world, camera->x + east * share, camera->y + north * share, SIGHT_LEVEL);
        clearance = fminf(clearance, lerp(camera->altitude, height, share) - ground);
    }
    return smoothstep(0, 2, clearance);
}

void signs_draw(Canvas *canvas, const World *world, const Camera *camera)
{
    const Place *places = world_places(world);
    for (const Place *place = places; place < places + WORLD_PLACES; place++) {
        float distance = place_distance(place, camera->x, camera->y), pixel[2];
        if (distance > FAR_DISTANCE) continue;
        float ground = world_height(world, place->x, place->y, 0), lift = SIGN_HEIGHTS[place->kind];
        if (!landscape_locate(canvas, world, camera, (float[]){place->x, place->y, ground + lift},
                              pixel))
            continue;
        float strength = smoothstep(FAR_DISTANCE, CLEAR_DISTANCE, distance) *
                         visibility(world, camera, place, ground + lift / 2);
        int length = (int)strlen(place->name);
        int col = (int)floorf(pixel[0] / CELL_WIDTH - (float)length / 2 + 0.5f);
        int row = (int)floorf(pixel[1] / CELL_HEIGHT) - 1;
        /* Coarse steps keep a fading name from costing bytes in every frame. */
        LabelStyle style = {.fg = LABEL_INK,
                            .bg = canvas->look.colors >= COLORS_256 ? COLOR_CLEAR : LABEL_PANEL,
                            .fade = 256 - (int)(strength * 4.5f) * 64};
        /* The top row is the instruments', and the bottom one the caption's. */
        if (row > 0 && row < canvas->rows - 1 && label_has_room(canvas, col - 1, row, length + 2))
            label_print(canvas, col, row, style, "%s", place->name);
    }
}
