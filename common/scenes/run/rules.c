#include "common/scenes/run/rules.h"

#include <stdint.h>

enum {
    START_SPEED = 850, /* 12 metres a second */
    SPEED_GAIN = 1150, /* approached, never reached */
    HALF_GAIN_AT = 1100 * METRE,
};

int rules_air_ticks(int lift_ticks, int rise)
{
    int height = 0, ticks = 0;
    for (int climb = JUMP_SPEED; climb > 0 || height > rise; ticks++) {
        climb = rules_pull(climb, ticks < lift_ticks);
        if (climb <= 0 && height < rise) return 0;
        height += climb;
    }
    return ticks;
}

int rules_cruise_speed(int x)
{
    return START_SPEED + (int)((int64_t)SPEED_GAIN * x / (x + HALF_GAIN_AT));
}
