#include "server/cli/map_world.h"

#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/render/relief.h"
#include "common/world/local/local_map.h"

enum { MARKS_ACROSS = 128 }; /* a place's mark is this much smaller than the picture */

/* As the atlas shows it. The owner is the world. */
static bool paint_world(const MapSheet *sheet, Canvas *canvas, int scale)
{
    const World *world = sheet->owner;
    int width = sheet->width * scale, height = sheet->height * scale;
    ReliefFrame frame = {.top = WORLD_SIZE,
                         .pixel_width = WORLD_SIZE / (float)width,
                         .pixel_height = WORLD_SIZE / (float)height};
    if (!relief_draw(canvas, world, &frame, isa_best())) return false;
    int side = MAX(MIN(width, height) / MARKS_ACROSS, 3), rim = MAX(side / 6, 1);
    for (int i = 0; i < WORLD_PLACES; i++) {
        const Place *place = &world_places(world)[i];
        int x = (int)(place->x / frame.pixel_width) - side / 2;
        int y = (int)((WORLD_SIZE - place->y) / frame.pixel_height) - side / 2;
        draw_fill_rect(canvas, x - rim, y - rim, side + 2 * rim, side + 2 * rim, 0);
        draw_fill_rect(canvas, x, y, side, side,
                       WORLD_TILE_TYPES[WORLD_TILE_PLACES + place->kind].color);
    }
    return true;
}

bool map_world_append(Buffer *out, const Seed *seed, int width, int height, MapFormat format)
{
    World *world = world_create(seed->value, isa_best());
    uint8_t *tiles = malloc((size_t)width * height);
    bool ok = world && tiles;
    if (ok) {
        Tiling tiling = {0,     WORLD_SIZE, WORLD_SIZE / (float)width, WORLD_SIZE / (float)height,
                         width, height};
        survey_grounds(world, &tiling, tiles);
        MapPlace places[WORLD_PLACES];
        /* Last first, so that a town wins a tile that two places share. */
        for (int i = WORLD_PLACES - 1; i >= 0; i--) {
            const Place *place = &world_places(world)[i];
            TilePoint at = survey_locate(&tiling, place->x, place->y);
            places[i] = (MapPlace){place->name, PLACE_KIND_NAMES[place->kind], at};
            tiles[at.y * width + at.x] = (uint8_t)(WORLD_TILE_PLACES + place->kind);
        }
        MapSheet sheet = {.kind = "world",
                          .seed = seed->text,
                          .width = width,
                          .height = height,
                          .tiles = tiles,
                          .types = WORLD_TILE_TYPES,
                          .start = places[0].at,
                          .places = places,
                          .place_count = WORLD_PLACES,
                          .paint = paint_world,
                          .owner = world};
        ok = map_sheet_append(out, &sheet, format);
    }
    free(tiles);
    world_destroy(world);
    return ok;
}
