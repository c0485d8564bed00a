/* The runner's measures and its jump, which the course, the game and the bot share. Lengths are
 * integers, UNIT to a unit and 8 units to a metre, with y upward from the street's haze. Speeds are
 * lengths a tick. Any change that alters a replay's outcome needs a new RUN_RULES. */
#pragma once

#define RUN_GAME "run"

enum {
    RUN_RULES = 1,

    UNIT = 1024,
    METRE = 8 * UNIT,
    FINISH_METRES = 42195,

    BODY_HEIGHT = 16 * UNIT,
    BODY_REACH = 3 * UNIT, /* from the runner's middle to toe or heel */
    /* What every screen shows, whatever its size. */
    SIGHT_BEHIND = 36 * UNIT,
    SIGHT_AHEAD = 204 * UNIT,
    SIGHT_HEIGHT = 128 * UNIT,

    JUMP_SPEED = 1426,
    GRAVITY_LIFTED = 31, /* on the way up, while the button is held */
    GRAVITY_CUT = 100,   /* on the way up, after it is let go */
    GRAVITY_FALLING = 44,
    HOP_TICKS = 9, /* the least that a jump is lifted for */
    LEAP_TICKS = JUMP_SPEED / GRAVITY_LIFTED,

    GRACE_TICKS = 9,   /* a jump still works this long after the edge */
    BUFFER_TICKS = 14, /* and this long before the landing */
};

/* The upward speed one tick later. */
static inline int rules_pull(int climb, bool lifted)
{
    return climb - (climb <= 0 ? GRAVITY_FALLING : lifted ? GRAVITY_LIFTED : GRAVITY_CUT);
}

/* How long a jump that is lifted for `lift_ticks` takes to come down to `rise` above where it
 * began, or 0 if it never gets that high. */
int rules_air_ticks(int lift_ticks, int rise);

/* The speed at `x` of a runner who has hit no crate. */
int rules_cruise_speed(int x);
