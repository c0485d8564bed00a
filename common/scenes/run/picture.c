#include "common/scenes/run/picture.h"

#include "common/base/numbers.h"
#include "common/canvas/label.h"
#include "common/canvas/typeset.h"
#include "common/scenes/run/backdrop.h"
#include "common/scenes/run/building.h"
#include "common/scenes/run/effects.h"
#include "common/scenes/run/helicopter.h"
#include "common/scenes/run/poses.h"

enum {
    STRIDE_FRAME_TICKS = 8,
    ROLL_TICKS = 28,
    ROLL_IMPACT = 1950, /* a landing harder than this needs a roll */
    FALLING_FROM = -250,
    SCARF_UNITS = 9,
    SCARF_FROM_PIXELS = 14,
    SLIDE_UNITS = 10, /* down the wall */
    GHOST_NAME_TICKS = 360,
};

static_assert(PICTURE_PAUSE_TICKS + EFFECT_TICKS < PICTURE_STILL_TICKS, "effects end in time");

static bool is_rolling(const Game *game)
{
    if (!game->grounded || game->fate != FATE_RUNNING) return false;
    return (game->stumbled && game->tick - game->stumbled < ROLL_TICKS) ||
           (game->impact > ROLL_IMPACT && game->tick - game->landed < ROLL_TICKS);
}

/* Sets the frame, and returns the sprite that it is in. */
static const Sprite *pick_pose(const Figure *figure, const Game *game, SpritePlace *place)
{
    if (game->fate != FATE_RUNNING) {
        place->frame = POSE_SPREAD;
    } else if (is_rolling(game)) {
        place->frame = POSE_TUCKED;
        place->turned = game->tick / STRIDE_FRAME_TICKS % 2;
        /* The tuck fills the lower half of its frame. */
        if (place->turned) place->y += figure->poses.height / 2 * DOT_HEIGHT;
    } else if (game->grounded || game->grace) {
        place->frame = (game->tick - game->landed) / STRIDE_FRAME_TICKS % STRIDE_FRAMES;
        return &figure->strides;
    } else {
        place->frame = game->climb > FALLING_FROM ? POSE_RISING : POSE_FALLING;
    }
    return &figure->poses;
}

/* It streams away from the way that the runner is going. */
static void draw_scarf(const View *view, const SpritePlace *body)
{
    const Game *game = view->game;
    int length = view_pixels(view, SCARF_UNITS), neck = body->y + (body->height / 5 & -DOT_HEIGHT);
    for (int i = 0; i < length; i++) {
        int flutter = i > length / 3 && (i * 3 / length + game->tick / 6) % 2 ? -DOT_HEIGHT : 0;
        view_dot(view, body->x + body->width / 2 - 1 - i,
                 neck + flutter + i * game->climb / (2 * UNIT),
                 view->palette.paints->scarf | COLOR_VITAL);
    }
}

/* Returns where it is. */
static SpritePlace draw_figure(const View *view, const Game *game, Color color, int slid)
{
    const Figure *figure = poses_for(view_pixels(view, BODY_HEIGHT / UNIT), view->canvas->look);
    const Site *site = game_site(game);
    int top = site->touched || site->roof.left < 0 ? site->roof.top : site[-1].roof.top;
    int size = MAX(view_pixels(view, BODY_HEIGHT / UNIT) / (figure->poses.height * DOT_HEIGHT), 1);
    SpritePlace place = {.width = figure->poses.width * size,
                         .height = figure->poses.height * DOT_HEIGHT * size,
                         .inks = {color | COLOR_VITAL}};
    place.x = view_x(view, game->x) - (place.width / 2 & -CELL_WIDTH);
    int feet = view_y(view, top, game->y - slid);
    place.y = feet - place.height;
    const Sprite *sprite = pick_pose(figure, game, &place);
    if (typeset_suits(view->canvas->look)) {
        int col = (place.x + place.width / 2) / CELL_WIDTH - STICK_COLS / 2;
        int row = (feet + DOT_HEIGHT) / CELL_HEIGHT - STICK_ROWS;
        for (int i = 0; i < STICK_ROWS; i++)
            view_letters(view, col, row + i,
                         STICK_FIGURES[sprite == &figure->poses][place.frame][i], color);
        return place;
    }
    bool has_room = place.height >= SCARF_FROM_PIXELS;
    if (has_room && game == view->game && game->fate == FATE_RUNNING && !is_rolling(game))
        draw_scarf(view, &place);
    sprite_draw(view->canvas, sprite, &place);
    return place;
}

static void draw_ghost(const View *view, const Playback *ghost)
{
    Color color = view->palette.paints->ghost;
    SpritePlace place = draw_figure(view, &ghost->game, color, 0);
    if (view->game->tick > GHOST_NAME_TICKS && ghost->game.fate == FATE_RUNNING) return;
    label_print(view->canvas, (place.x + place.width / 2) / CELL_WIDTH, place.y / CELL_HEIGHT - 1,
                (LabelStyle){.fg = color, .bg = COLOR_CLEAR, .align = ALIGN_CENTER}, "%s",
                ghost->replay->nickname);
}

static void draw_runner(const View *view)
{
    const Game *game = view->game;
    int age = game_ticks_over(game) - PICTURE_PAUSE_TICKS;
    if (age >= 0) effects_draw_fate(view, age);
    if ((age >= 0 && game->fate == FATE_BOMB) || game->y < -BODY_HEIGHT) return;
    int slid =
        game_hit_wall(game) ? CLAMP(age, 0, EFFECT_TICKS) * SLIDE_UNITS * UNIT / EFFECT_TICKS : 0;
    draw_figure(view, game, view->palette.paints->runner, CLAMP(game->y, 0, slid));
}

void picture_draw(Canvas *canvas, const Game *game, PictureExtras extras)
{
    /* The picture stops soon after the end, though the game's clock goes on. */
    Game shown = *game;
    if (game->fate != FATE_RUNNING) shown.tick = MIN(game->tick, game->ended + PICTURE_STILL_TICKS);
    View view = view_make(canvas, &shown);
    if (extras.under_title) {
        int clear = (view.ground - canvas->height / 4) * ZOOM_ONE / view.zoom - SUN_RADIUS;
        view.palette.orb_height = MIN(view.palette.orb_height, clear);
    }
    backdrop_draw(&view);
    for (int i = 0; i < ROOFS_KEPT; i++) building_draw(&view, &shown.sites[i]);
    for (int i = 0; i < ROOFS_KEPT; i++)
        if (shown.sites[i].roof.right) effects_draw_site(&view, &shown.sites[i]);
    if (extras.ghost) draw_ghost(&view, extras.ghost);
    draw_runner(&view);
    if (!extras.under_title && game->fate == FATE_RUNNING) helicopter_draw(&view);
    backdrop_draw_stars(&view);
    if (typeset_suits(canvas->look)) typeset_picture(canvas);
}
