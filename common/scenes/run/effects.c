#include "common/scenes/run/effects.h"

#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/canvas/label.h"

enum {
    DEBRIS_GRAVITY = 26,
    FLOCK_MAX = 7,
    FLAP_TICKS = 10,
    BLINK_TICKS = 24,
    DARK_FROM = 80, /* of night, in which a black bomb would not show */
    WARNING_LENGTH = 30 * UNIT,
    PUFFS = 6,
    PUFF_TICKS = 56,
};

/* Pieces that fly apart and fall. */
typedef struct {
    int x, y, height; /* they start anywhere up to `height` above y */
    int push, lift;   /* their mean speeds across and upward */
    int scatter;      /* the most that each speed strays */
    int count;
    Color color;
} Burst;

// clang-format off
static const Sprite CRATE = SPRITE(8,
    "########",
    "#++##++#",
    "###++###",
    "#++##++#");
static const Sprite SMALL_CRATE = SPRITE(6,
    "######",
    "#++++#",
    "######");
static const Sprite BOMB = SPRITE(12,
    "........++.+",
    "......##..+.",
    "...######...",
    ".##########.",
    "##++########",
    "############",
    ".##########.",
    "...######...");
static const Sprite REMAINS = SPRITE(24,
    ".......##....##.........",
    ".......####..####.......",
    "++++++++++++++++++++++++",
    "..++++++++++++..++++++..",
    "....++..++++......++....");
static const Sprite STAIN = SPRITE(14,
    "###.....##....",
    "#####.###...#.",
    "########......",
    "###########.##",
    "########......",
    "##########....",
    "######..###...",
    "###.#......#..");
static const Sprite BIRD = SPRITE(7,
    "....##. ##...## .##.##.",
    ".####.. ..###.. #..#..#");
static const Sprite SMALL_BIRD = SPRITE(3,
    "... #.# .#.",
    "##. .#. #.#");
// clang-format on

static int stray(uint32_t bits, int most)
{
    return ((int)(bits & 0xFF) - 128) * most / 128;
}

static void draw_burst(const View *view, int age, Burst burst)
{
    if (age < 0 || age >= EFFECT_TICKS) return;
    if (view->zoom < ZOOM_MEDIUM) burst.count = (burst.count + 1) / 2;
    for (int i = 0; i < burst.count; i++) {
        uint32_t bits = view_hash((uint32_t)burst.x, i);
        if (age >= EFFECT_TICKS - (int)(bits >> 26)) continue;
        int x = burst.x + (burst.push + stray(bits, burst.scatter)) * age;
        int y = burst.y + burst.height * i / burst.count +
                (burst.lift + stray(bits >> 8, burst.scatter)) * age -
                DEBRIS_GRAVITY * age * age / 2;
        int left = view_x(view, x) + i % 2, top = view_y(view, burst.y, y);
        for (int across = 0; across < view_pixels(view, 1 + (i % 3 == 0)); across++)
            view_dot(view, left + across, top, burst.color | COLOR_VITAL);
    }
}

/* -1 if it has not happened. */
static int since(const View *view, int tick)
{
    return tick ? view->game->tick - tick : -1;
}

/* An obstacle is as wide as it is to hit, whatever the zoom. */
static void draw_obstacle(const View *view, const Roof *roof, const Sprite *sprite, int y,
                          Color body, Color trim)
{
    bool bomb = roof->kind == ROOF_BOMBED;
    int size = bomb ? BOMB.width : CRATE.width;
    SpritePlace place = {
        .width = MAX(view_cells(view, size), CRATE_REACH * 2 / view->cell_length * CELL_WIDTH),
        .height = view_dots(view, bomb ? BOMB.height * DOT_HEIGHT : size),
        .inks = {body | COLOR_VITAL, trim | COLOR_VITAL}};
    place.x = view_x(view, roof->obstacle) - (place.width / 2 & -CELL_WIDTH);
    place.y = view_y(view, roof->top, y) - place.height;
    sprite_draw(view->canvas, sprite, &place);
}

static void draw_crate(const View *view, const Site *site)
{
    const Paints *paints = view->palette.paints;
    const Roof *roof = &site->roof;
    if (!site->struck)
        draw_obstacle(view, roof, view->zoom < ZOOM_MEDIUM ? &SMALL_CRATE : &CRATE, roof->top,
                      paints->crate, paints->crate_brace);
    draw_burst(view, since(view, site->struck),
               (Burst){.x = roof->obstacle,
                       .y = roof->top,
                       .height = CRATE_HEIGHT,
                       .push = rules_cruise_speed(roof->left),
                       .lift = 700,
                       .scatter = 450,
                       .count = 12,
                       .color = paints->crate});
}

static void draw_bomb(const View *view, const Site *site)
{
    const Paints *paints = view->palette.paints;
    const Roof *roof = &site->roof;
    if (!site->bombed || site->struck) return;
    int age = since(view, site->bombed), to_go = MAX(BOMB_FALL_TICKS - age, 0);
    int y = roof->top + SIGHT_HEIGHT * to_go / BOMB_FALL_TICKS;
    bool dark = view->palette.night > DARK_FROM || !view->palette.rich;
    bool lit = age / BLINK_TICKS % 2;
    if (to_go) {
        int trail = view_dots(view, 40);
        draw_fill_rect(view->canvas, view_x(view, roof->obstacle),
                       view_y(view, roof->top, y + BOMB_HEIGHT) - trail, CELL_WIDTH, trail,
                       paints->flame);
    }
    draw_obstacle(view, roof, &BOMB, y,
                  lit    ? paints->alarm
                  : dark ? paints->bomb
                         : paints->walls[0],
                  paints->flame);
    int row = view_y(view, roof->top, roof->top + 2 * BOMB_HEIGHT) / CELL_HEIGHT - 1;
    if (view->game->fate == FATE_RUNNING && roof->obstacle - view->game->x > WARNING_LENGTH)
        label_print(view->canvas, view_x(view, roof->obstacle) / CELL_WIDTH, row,
                    (LabelStyle){lit ? paints->bomb : LABEL_PANEL,
                                 lit ? paints->alarm : paints->flame, ALIGN_CENTER, 0},
                    " !! ");
    draw_burst(view, age - BOMB_FALL_TICKS,
               (Burst){.x = roof->obstacle,
                       .y = roof->top,
                       .lift = 750,
                       .scatter = 550,
                       .count = 12,
                       .color = view->palette.light.rim});
}

static void draw_shards(const View *view, const Roof *roof, int x, int tick)
{
    draw_burst(view, since(view, tick),
               (Burst){.x = x,
                       .y = roof->top + 4 * UNIT,
                       .height = CORRIDOR_HEIGHT - 8 * UNIT,
                       .push = rules_cruise_speed(x),
                       .lift = 250,
                       .scatter = 480,
                       .count = 20,
                       .color = view->palette.paints->glass});
}

static void draw_rubble(const View *view, const Site *site)
{
    const Roof *roof = &site->roof;
    for (int i = 1; i <= 4 && site->touched; i++)
        draw_burst(view, since(view, site->touched) - 14 * (i - 1),
                   (Burst){.x = roof->left + (roof->right - roof->left) / 4 * i,
                           .y = roof->top,
                           .lift = 450,
                           .scatter = 350,
                           .count = 5,
                           .color = view->palette.paints->crack});
}

/* The nearest bird takes fright first. */
static void draw_flock(const View *view, const Site *site)
{
    const Roof *roof = &site->roof;
    const Sprite *sprite = view->zoom < ZOOM_MEDIUM ? &SMALL_BIRD : &BIRD;
    int size = view->zoom < ZOOM_ONE * 7 / 4 ? 1 : 2;
    int count = 3 + (int)((roof->style >> 20) % (FLOCK_MAX - 2));
    for (int i = 0; i < count; i++) {
        uint32_t bits = view_hash(roof->style, i);
        int perch = MAX(roof->left, 80 * UNIT) + 24 * UNIT + 9 * UNIT * i + stray(bits, 2 * UNIT);
        int alarm = roof->left < 0 ? 60 : site->neared;
        int age = MAX(since(view, alarm) - 3 * i - 6, 0);
        bool gone = age >= EFFECT_TICKS || game_ticks_over(view->game) >= EFFECT_TICKS;
        if (perch > roof->right - 4 * UNIT || (age && gone)) continue;
        int x = perch + (650 + stray(bits >> 8, 400)) * age;
        int y = roof->top + (450 + stray(bits >> 16, 200) + 6 * age) * age;
        SpritePlace place = {.frame = age ? 1 + (age / FLAP_TICKS + i) % 2 : 0,
                             .x = view_x(view, x),
                             .width = sprite->width * size,
                             .height = sprite->height * DOT_HEIGHT * size,
                             .inks = {view->palette.paints->bird}};
        place.y = view_y(view, roof->top, y) - place.height;
        sprite_draw(view->canvas, sprite, &place);
    }
}

void effects_draw_site(const View *view, const Site *site)
{
    const Roof *roof = &site->roof;
    switch (roof->kind) {
    case ROOF_BOMBED:
        draw_bomb(view, site);
        break;
    case ROOF_CORRIDOR:
        draw_shards(view, roof, roof->left, site->entered);
        draw_shards(view, roof, roof->right, site->passed);
        break;
    case ROOF_CRUMBLING:
        draw_rubble(view, site);
        break;
    default:
        if (roof->obstacle)
            draw_crate(view, site);
        else if ((roof->left < 0 || (roof->style >> 16) % 3 == 0) && view_is_detailed(view))
            draw_flock(view, site);
        break;
    }
}

/* Puffs of fire that swell one after another and leave a pair of shoes. */
static void draw_explosion(const View *view, int age)
{
    const Paints *paints = view->palette.paints;
    const Roof *roof = &game_site(view->game)->roof;
    int x = view_x(view, roof->obstacle), y = view_y(view, roof->top, roof->top);
    view_sprite(view, &REMAINS,
                (SpritePlace){.x = x,
                              .y = y + view_sprite_size(view, 3 * DOT_HEIGHT),
                              .inks = {paints->runner | COLOR_VITAL, paints->blood | COLOR_VITAL}});
    const Color layers[] = {paints->crack, paints->flame, paints->runner};
    for (int layer = 0; layer < (int)COUNT_OF(layers); layer++)
        for (int puff = 0; puff < PUFFS; puff++) {
            int own = age + 4 - 2 * puff, units = MIN(own * 2, (PUFF_TICKS - own) / 3) - 4 * layer;
            if (units <= 0) continue;
            int aside = puff % 2 ? view_pixels(view, 3 * puff + 4) : -view_pixels(view, 3 * puff);
            view_disc(view, x + aside, y - view_dots(view, 2 + puff * 7 % 18 + own / 3),
                      view_pixels(view, units), layers[layer] | COLOR_VITAL);
        }
    draw_burst(view, age,
               (Burst){.x = roof->obstacle,
                       .y = roof->top,
                       .height = BOMB_HEIGHT,
                       .push = 200,
                       .lift = 1000,
                       .scatter = 800,
                       .count = 30,
                       .color = paints->flame});
}

/* A stain on the wall, with runs that creep down it. */
static void draw_stain(const View *view, int age)
{
    const Game *game = view->game;
    const Roof *roof = &game_site(game)->roof;
    Color blood = view->palette.paints->blood | COLOR_VITAL;
    int spread = MIN(8 + age, 16), x = view_x(view, roof->left);
    SpritePlace place = {.x = x,
                         .width = view_pixels(view, STAIN.width * spread / 16),
                         .height = view_dots(view, spread),
                         .inks = {blood}};
    int ceiling = view_y(view, roof->top, roof->top + CORRIDOR_HEIGHT);
    place.y = game->fate == FATE_LINTEL ? ceiling - place.height
                                        : MAX(view_y(view, roof->top, game->y + BODY_HEIGHT),
                                              view_y(view, roof->top, roof->top) + DOT_HEIGHT);
    sprite_draw(view->canvas, &STAIN, &place);
    int y = place.y + (place.height / 2 & -DOT_HEIGHT);
    for (int i = 0; i < 4; i++) {
        int length = view_dots(view, 5 + MIN(age, EFFECT_TICKS) * (3 + i * 5 % 7) / 80);
        draw_fill_rect(view->canvas, x + view_cells(view, 3) * i, y, view->dot_width, length,
                       blood);
    }
}

void effects_draw_fate(const View *view, int age)
{
    const Game *game = view->game;
    const Paints *paints = view->palette.paints;
    Burst burst = {.x = game->x,
                   .y = game->y,
                   .height = BODY_HEIGHT,
                   .push = -100,
                   .lift = 650,
                   .scatter = 520,
                   .count = 36,
                   .color = paints->blood};
    if (game->fate == FATE_FINISHED) burst.color = paints->flame;
    if (game->y < 0) burst.lift = 1400;
    if (game->fate == FATE_BOMB) draw_explosion(view, age);
    if (game_hit_wall(game) && game_site(game)->roof.kind != ROOF_CRANE) draw_stain(view, age);
    draw_burst(view, age, burst);
}
