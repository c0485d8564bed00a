#include "common/stage/preview.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/label.h"
#include "common/canvas/sprite.h"
#include "common/canvas/typeset.h"
#include "common/scenes/posters.h"

enum { REST_TICKS = TICKS_PER_SECOND / 5, PLAY_TICKS = 20 * TICKS_PER_SECOND };

void preview_close(Preview *preview)
{
    if (preview->scene) preview->type->destroy(preview->scene);
    outbox_clear(&preview->outbox);
    canvas_free(&preview->canvas);
    *preview = (Preview){};
}

static bool can_play(const Preview *preview)
{
    const SceneType *type = preview->type;
    return type && type->previews && (preview->setup.any_world || !type->needs_world);
}

void preview_choose(Preview *preview, const SceneType *type, const SceneType *host,
                    const SceneSetup *setup)
{
    if (type == preview->type) return;
    preview_close(preview);
    preview->type = type;
    /* The scene that is on gets a still, so that pausing it with Tab costs nothing. */
    preview->ticks_left = type == host ? 0 : PLAY_TICKS;
    bool same_kind = type && scene_world_kind(type) == scene_world_kind(host);
    preview->setup = (SceneSetup){.seed = setup->seed,
                                  .any_world = same_kind ? setup->any_world : nullptr,
                                  .unattended = true,
                                  .isa = setup->isa,
                                  .outbox = &preview->outbox};
    if (can_play(preview) && type->needs_world) preview->wait_ticks = REST_TICKS;
}

void preview_advance(Preview *preview, int ticks)
{
    preview->wait_ticks = MAX(preview->wait_ticks - ticks, 0);
    for (; ticks > 0 && preview->scene && preview->ticks_left; ticks--, preview->ticks_left--)
        preview->type->step(preview->scene);
    outbox_clear(&preview->outbox);
}

static void copy_exactly(Canvas *canvas, Panel pane, const Canvas *from)
{
    Color *corner = canvas->pixels + pane.row * CELL_HEIGHT * canvas->width + pane.col * CELL_WIDTH;
    for (int y = 0; y < from->height; y++)
        memcpy(corner + y * canvas->width, from->pixels + y * from->width,
               (size_t)from->width * sizeof *corner);
    for (int row = 0; row < from->rows; row++)
        memcpy(canvas->text + (pane.row + row) * canvas->cols + pane.col,
               from->text + row * from->cols, (size_t)from->cols * sizeof *from->text);
}

/* Of four pixels: two in a row, and the two that are `rise` further on. */
static Color average(const Color *corner, int rise)
{
    return color_mix(color_mix(corner[0], corner[1], 128),
                     color_mix(corner[rise], corner[rise + 1], 128), 128);
}

/* Text cannot shrink, and is left out. Blocks get no edge at a quarter of a cell, where a font's
 * glyph would leave a stray line. */
static void copy_halved(Canvas *canvas, Panel pane, const Canvas *from)
{
    label_erase(canvas, pane.col, pane.row, pane.cols, pane.rows);
    Color *corner = canvas->pixels + pane.row * CELL_HEIGHT * canvas->width + pane.col * CELL_WIDTH;
    int dot_rows = canvas->look.glyphs == GLYPHS_BLOCKS ? DOT_HEIGHT : 1;
    for (int y = 0; y < from->height / 2; y++) {
        const Color *row = from->pixels + 2 * (y - y % dot_rows) * from->width;
        for (int x = 0; x < from->width / 2; x++)
            corner[y * canvas->width + x] = average(row + 2 * x, dot_rows * from->width);
    }
}

void preview_draw(Preview *preview, Canvas *canvas, Panel pane)
{
    const SceneType *type = preview->type;
    if (!preview->scene && !preview->wait_ticks && can_play(preview))
        preview->scene = type->create(&preview->setup);

    /* With colours to blend, a picture of twice the size makes a finer thumbnail. */
    int zoom = canvas->look.colors >= COLORS_256 && !typeset_suits(canvas->look) ? 2 : 1;
    if (!canvas_begin(&preview->canvas, pane.cols * zoom, pane.rows * zoom, canvas->look)) return;
    if (preview->scene)
        type->draw(preview->scene, &preview->canvas);
    else
        (type->draw_poster ? type->draw_poster : poster_ridges)(&preview->canvas);
    (zoom == 1 ? copy_exactly : copy_halved)(canvas, pane, &preview->canvas);
}
