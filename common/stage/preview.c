#include "common/stage/preview.h"

#include <math.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/pen.h"
#include "common/canvas/typeset.h"

enum {
    REST_TICKS = TICKS_PER_SECOND / 5,
    PLAY_TICKS = 20 * TICKS_PER_SECOND,
    RIDGES = 4,
    RIDGE_POINTS = 24
};

void preview_close(Preview *preview)
{
    if (preview->scene) preview->type->destroy(preview->scene);
    outbox_clear(&preview->outbox);
    canvas_free(&preview->canvas);
    *preview = (Preview){0};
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
                                  .any_world = same_kind ? setup->any_world : NULL,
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

/* Ridges at dusk, which differ from scene to scene. */
static void draw_stand_in(Canvas *canvas, const char *name)
{
    Pen pen;
    pen_start(&pen, canvas);
    for (int y = 0; y < canvas->height; y++) {
        pen.style.fill = color_mix(0x283070, 0xFFB070, MIN(y * 400 / canvas->height, 256));
        pen_fill_rect(&pen, 0, y, canvas->width, 1);
    }
    pen.style.fill = 0xFFF0C0;
    pen_fill_circle(&pen, canvas->width * 0.7f, canvas->height * 0.38f, canvas->height * 0.13f);
    pen_scale(&pen, (float)canvas->width / RIDGE_POINTS, canvas->height);
    for (int ridge = 0; ridge < RIDGES; ridge++) {
        pen.style.fill = color_mix(0xB06888, 0x182040, 256 * ridge / (RIDGES - 1));
        pen_begin_path(&pen);
        pen_move_to(&pen, 0, 1);
        for (int x = 0; x <= RIDGE_POINTS; x++) {
            float along = x + 11.0f * ridge + name[0];
            float dip = 0.14f * fabsf(sinf(along * 0.17f)) + 0.04f * fabsf(sinf(along * 0.6f));
            pen_line_to(&pen, x, 0.38f + 0.14f * ridge + dip);
        }
        pen_line_to(&pen, RIDGE_POINTS, 1);
        pen_fill(&pen);
    }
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

/* Text cannot shrink, and is left out. */
static void copy_halved(Canvas *canvas, Panel pane, const Canvas *from)
{
    label_erase(canvas, pane.col, pane.row, pane.cols, pane.rows);
    Color *corner = canvas->pixels + pane.row * CELL_HEIGHT * canvas->width + pane.col * CELL_WIDTH;
    for (int y = 0; y < from->height / 2; y++)
        for (int x = 0; x < from->width / 2; x++) {
            const Color *upper = from->pixels + 2 * (y * from->width + x),
                        *lower = upper + from->width;
            corner[y * canvas->width + x] = color_mix(color_mix(upper[0], upper[1], 128),
                                                      color_mix(lower[0], lower[1], 128), 128);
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
        draw_stand_in(&preview->canvas, type->name);
    (zoom == 1 ? copy_exactly : copy_halved)(canvas, pane, &preview->canvas);
}
