#include "common/scenes/hop/hero.h"

#include <stdlib.h>

#include "common/base/numbers.h"

/* Speeds are a tick. A jump rises 2.6 tiles and carries 4.5; a spring rises 5.6. */
enum {
    RUN_SPEED = 222,
    RUN_GRIP = 24,
    GRAVITY = 12,
    JUMP_SPEED = 510,
    CUT_SPEED = 200,
    SPRING_SPEED = 750,
    FALL_SPEED_MAX = 700,
    GRACE_TICKS = 14,
    EAGER_TICKS = 16,
    HALF_WIDTH = TILE * 2 / 5,
    BEETLE_RANGE = 3 * TILE,
    BEETLE_SPEED = 48,
    LOOK_AHEAD_TURNS = 30,
    GREED_TURNS = 7,
};

static void stand_at_flag(Hero *hero, const Level *level)
{
    hero->x = hero->flag * TILE + TILE / 2;
    hero->y = level_column(level, hero->flag).ground * TILE;
    hero->speed = hero->climb = hero->eager = 0;
    hero->facing = 1;
}

void hero_start(Hero *hero, const Level *level)
{
    *hero = (Hero){.flag = LEVEL_START_COL, .grounded = true};
    stand_at_flag(hero, level);
}

int beetle_x(int col, unsigned tick)
{
    int walked = (int)((tick * BEETLE_SPEED + (unsigned)col * TILE) % (2 * BEETLE_RANGE));
    return col * TILE + TILE / 2 - BEETLE_RANGE / 2 + abs(walked - BEETLE_RANGE);
}

/* The highest ground under a hero at x, or ledge that is not above y. */
static int floor_at(const Level *level, int x, int y)
{
    int floor = -LEVEL_ROWS * TILE;
    for (int side = -1; side <= 1; side += 2) {
        Column column = level_column(level, (x + side * HALF_WIDTH) / TILE);
        if (column.ground) floor = MAX(floor, column.ground * TILE);
        if (column.ledge && column.ledge * TILE <= y) floor = MAX(floor, column.ledge * TILE);
    }
    return floor;
}

static void move(Hero *hero, const Level *level, const Intent *intent)
{
    hero->speed += CLAMP(intent->run * RUN_SPEED - hero->speed, -RUN_GRIP, RUN_GRIP);
    if (intent->run) hero->facing = intent->run;
    int x = CLAMP(hero->x + hero->speed, HALF_WIDTH, level->cols * TILE - HALF_WIDTH);
    if (floor_at(level, x, hero->y) <= hero->y)
        hero->x = x;
    else
        hero->speed = 0;

    hero->eager = intent->jump ? EAGER_TICKS : MAX(hero->eager - 1, 0);
    hero->grace = hero->grounded ? GRACE_TICKS : MAX(hero->grace - 1, 0);
    if (hero->eager && hero->grace) {
        hero->climb = JUMP_SPEED;
        hero->eager = hero->grace = 0;
        hero->jumped = true;
    }
    if (intent->cut && hero->jumped) hero->climb = MIN(hero->climb, CUT_SPEED);
    hero->climb = MAX(hero->climb - GRAVITY, -FALL_SPEED_MAX);
    int floor = floor_at(level, hero->x, hero->y);
    hero->y = MAX(hero->y + hero->climb, floor);
    hero->grounded = hero->y == floor;
    if (hero->grounded) hero->climb = 0;
}

static void bounce(Hero *hero, int speed)
{
    hero->climb = speed;
    hero->grounded = hero->jumped = false;
    hero->grace = 0;
}

static void add_column(ColumnSet *set, int col)
{
    set->bits[col / 8] |= 1 << col % 8;
}

/* What helps reaches farther than it looks, and what hurts less far. */
static void touch(Hero *hero, Column column, int col)
{
    int aside = abs(hero->x - col * TILE - TILE / 2), above = hero->y - column.ground * TILE;
    if (column.coin && aside < TILE * 3 / 4 && abs(hero->y - column.coin * TILE) < TILE &&
        !column_set_has(&hero->taken, col)) {
        add_column(&hero->taken, col);
        hero->coins++;
    }
    bool low = above >= 0 && above < TILE * 2 / 5;
    if (column.thing == THING_SPIKES && low && aside < TILE / 2) hero->hurt = HURT_TICKS;
    if (column.thing == THING_SPRING && low && aside < TILE * 2 / 3) bounce(hero, SPRING_SPEED);
    if (column.thing == THING_FLAG && aside < TILE) hero->flag = MAX(hero->flag, col);
    if (column.thing == THING_GOAL && aside < TILE / 2) hero->won = true;
    if (column.thing != THING_BEETLE || column_set_has(&hero->stomped, col)) return;

    aside = abs(hero->x - beetle_x(col, hero->tick));
    if (hero->climb < 0 && above < TILE * 3 / 4 && aside < TILE * 9 / 10) {
        add_column(&hero->stomped, col);
        bounce(hero, JUMP_SPEED * 3 / 4);
    } else if (low && aside < TILE / 2) {
        hero->hurt = HURT_TICKS;
    }
}

void hero_step(Hero *hero, const Level *level, Intent *intent)
{
    hero->tick++;
    if (!hero->hurt) {
        move(hero, level, intent);
        int reach = BEETLE_RANGE / TILE, at = hero->x / TILE;
        for (int col = MAX(at - reach, 0); col <= MIN(at + reach, level->cols - 1); col++)
            touch(hero, level->columns[col], col);
        if (hero->y < -TILE) hero->hurt = HURT_TICKS;
    } else if (--hero->hurt == 0) {
        hero->falls++;
        stand_at_flag(hero, level);
    }
    intent->jump = false;
}

static Hero after(Hero hero, const Level *level, bool jump, int turns)
{
    Intent intent = {.run = 1, .jump = jump};
    for (int tick = 0; tick < turns * ADVICE_TICKS && !hero.hurt; tick++)
        hero_step(&hero, level, &intent);
    return hero;
}

/* Whether some way of going on from this choice stays unhurt, and is never stuck at a wall. */
static bool is_safe(const Hero *hero, const Level *level, bool jump)
{
    struct {
        Hero hero;
        bool may_jump; /* and that has yet to be tried */
    } turns[LOOK_AHEAD_TURNS];
    Hero next = after(*hero, level, jump, 1);
    for (int depth = 0; depth < LOOK_AHEAD_TURNS && !next.won; depth++) {
        jump = next.hurt || (next.grounded && !next.speed);
        if (jump) {
            while (depth && !turns[depth - 1].may_jump) depth--;
            if (!depth--) return false;
        } else {
            turns[depth].hero = next;
        }
        turns[depth].may_jump = !jump && next.grounded;
        next = after(turns[depth].hero, level, jump, 1);
    }
    return true;
}

bool hero_should_jump(const Hero *hero, const Level *level)
{
    if (!hero->grounded) return false;
    Hero later = after(*hero, level, false, 1);
    bool pays = after(*hero, level, true, GREED_TURNS).coins >
                MAX(after(later, level, false, GREED_TURNS).coins,
                    after(later, level, true, GREED_TURNS).coins);
    return pays ? is_safe(hero, level, true) : !is_safe(hero, level, false);
}
