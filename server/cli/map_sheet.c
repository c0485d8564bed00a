#include "server/cli/map_sheet.h"

#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "server/media/json.h"
#include "server/media/picture.h"

enum {
    TYPES_MAX = 256,
    SCALE_MAX = 16,      /* pixels to a tile */
    PICTURE_SIDE = 2048, /* tiles shrink, down to one pixel, to keep a picture within this */
};

static void spell_row(const MapSheet *sheet, int y, char *letters)
{
    const uint8_t *tiles = sheet->tiles + (size_t)y * sheet->width;
    for (int x = 0; x < sheet->width; x++) letters[x] = sheet->types[tiles[x]].letter;
}

static bool append_text(Buffer *out, const MapSheet *sheet)
{
    for (int y = 0; y < sheet->height; y++) {
        char *line = (char *)buffer_reserve(out, (size_t)sheet->width + 1);
        if (!line) return false;
        spell_row(sheet, y, line);
        line[sheet->width] = '\n';
        out->size += (size_t)sheet->width + 1;
    }
    return true;
}

static json_t *json_rows(const MapSheet *sheet)
{
    json_t *rows = json_array();
    char *letters = malloc((size_t)sheet->width);
    bool ok = letters;
    for (int y = 0; ok && y < sheet->height; y++) {
        spell_row(sheet, y, letters);
        ok = json_array_append_new(rows, json_stringn(letters, (size_t)sheet->width)) == 0;
    }
    free(letters);
    if (ok) return rows;
    json_decref(rows);
    return nullptr;
}

static bool add_places(json_t *root, const MapSheet *sheet)
{
    json_t *places = json_array();
    bool ok = json_object_set_new(root, "places", places) == 0;
    for (const MapPlace *place = sheet->places; ok && place < sheet->places + sheet->place_count;
         place++)
        ok = json_array_append_new(places,
                                   json_pack("{ss ss s[ii]}", "name", place->name, "kind",
                                             place->kind, "at", place->at.x, place->at.y)) == 0;
    return ok;
}

/* The legend and the walkable letters are those of the tiles that this map has. */
static bool append_json(Buffer *out, const MapSheet *sheet)
{
    bool used[TYPES_MAX] = {}, ok = true;
    for (size_t i = 0; i < (size_t)sheet->width * sheet->height; i++) used[sheet->tiles[i]] = true;
    char walkable[TYPES_MAX + 1] = "", *next = walkable;
    json_t *legend = json_object();
    for (int i = 0; i < TYPES_MAX; i++) {
        if (!used[i]) continue;
        const TileType *type = &sheet->types[i];
        ok &= json_object_set_new(legend, (char[]){type->letter, 0}, json_string(type->name)) == 0;
        if (type->walkable) *next++ = type->letter;
    }
    json_t *root =
        json_pack("{ss ss si si s[ii] ss so so}", "kind", sheet->kind, "seed", sheet->seed, "width",
                  sheet->width, "height", sheet->height, "start", sheet->start.x, sheet->start.y,
                  "walkable", walkable, "legend", legend, "rows", json_rows(sheet));
    ok = ok && root && (!sheet->places || add_places(root, sheet));
    json_append_line(out, root, JSON_INDENT(2));
    return ok && !out->failed;
}

static bool paint_plain(const MapSheet *sheet, Canvas *canvas, int scale)
{
    const uint8_t *tile = sheet->tiles;
    for (int y = 0; y < sheet->height; y++)
        for (int x = 0; x < sheet->width; x++)
            draw_fill_rect(canvas, x * scale, y * scale, scale, scale, sheet->types[*tile++].color);
    return true;
}

static bool append_picture(Buffer *out, const MapSheet *sheet, PictureFormat format)
{
    int scale = SCALE_MAX;
    while (scale > 1 && MAX(sheet->width, sheet->height) * scale > PICTURE_SIDE) scale /= 2;
    int width = sheet->width * scale, height = sheet->height * scale;
    Canvas canvas = {};
    bool ok = canvas_begin(&canvas, (width + CELL_WIDTH - 1) / CELL_WIDTH,
                           (height + CELL_HEIGHT - 1) / CELL_HEIGHT,
                           (Look){COLORS_TRUE, GLYPHS_OCTANTS}) &&
              (sheet->paint ? sheet->paint : paint_plain)(sheet, &canvas, scale) &&
              picture_append(out, format, &canvas, width, height);
    canvas_free(&canvas);
    return ok;
}

bool map_sheet_append(Buffer *out, const MapSheet *sheet, MapFormat format)
{
    if (format == MAP_TEXT) return append_text(out, sheet);
    if (format == MAP_JSON) return append_json(out, sheet);
    return append_picture(out, sheet, format == MAP_PNG ? PICTURE_PNG : PICTURE_BMP);
}
