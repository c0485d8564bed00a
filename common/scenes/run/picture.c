#include "common/scenes/run/picture.h"

#include "common/canvas/draw.h"
#include "common/canvas/label.h"

static void box(Canvas *canvas, const Game *game, int left, int right, int top, int depth,
                Color color)
{
    int across = (SIGHT_BEHIND + SIGHT_AHEAD) / canvas->width, up = SIGHT_HEIGHT / canvas->height;
    draw_fill_rect(canvas, (left - game->x + SIGHT_BEHIND) / across, canvas->height - top / up,
                   (right - left) / across, depth / up, color);
}

void picture_draw(Canvas *canvas, const Game *game)
{
    draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, 0x503868);
    for (const Site *site = game->sites; site < game->sites + ROOFS_KEPT; site++) {
        const Roof *roof = &site->roof;
        box(canvas, game, roof->left, roof->right, game_site_top(game, site), SIGHT_HEIGHT,
            0x141424);
        if (roof->obstacle && !site->struck)
            box(canvas, game, roof->obstacle - CRATE_REACH, roof->obstacle + CRATE_REACH,
                roof->top + CRATE_HEIGHT, CRATE_HEIGHT, 0xE09040 | COLOR_VITAL);
    }
    box(canvas, game, game->x - BODY_REACH, game->x + BODY_REACH, game->y + BODY_HEIGHT,
        BODY_HEIGHT, 0xFFFFFF | COLOR_VITAL);
    label_print(canvas, canvas->cols - 1, 0, (LabelStyle){LABEL_INK, COLOR_CLEAR, ALIGN_RIGHT, 0},
                "%u m", game_score(game));
}
