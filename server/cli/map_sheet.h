/* A map of any scale, as `ttyscape map` writes it. It borrows all that it points to. Any thread. */
#pragma once

#include "common/base/buffer.h"
#include "common/canvas/canvas.h"
#include "common/world/tile_type.h"

typedef enum { MAP_TEXT, MAP_JSON, MAP_PNG, MAP_BMP } MapFormat;

typedef struct {
    const char *name, *kind;
    TilePoint at;
} MapPlace;

typedef struct MapSheet MapSheet;

struct MapSheet {
    const char *kind, *seed;
    int width, height;
    const uint8_t *tiles; /* row by row, as indexes into `types` */
    const TileType *types;
    TilePoint start;
    const MapPlace *places; /* optional; JSON lists them */
    int place_count;

    /* Optional: paints the picture at `scale` pixels to a tile, in place of the tiles' plain
     * colours. Fails only for want of memory. */
    bool (*paint)(const MapSheet *sheet, Canvas *canvas, int scale);
    const void *owner;
};

/* Appends the whole file. */
bool map_sheet_append(Buffer *out, const MapSheet *sheet, MapFormat format);
