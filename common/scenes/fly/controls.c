#include "common/scenes/fly/controls.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/scenes/scene.h"

enum {
    FIRST_PRESS_TICKS = TICKS_PER_SECOND * 65 / 100,
    REPEAT_TICKS = TICKS_PER_SECOND / 5,
    RESUME_TICKS = TICKS_PER_SECOND * 6,
    THROTTLE_MIN = -3,
    THROTTLE_MAX = 4,
};

constexpr float FIRST_PRESS_PUSH = 0.55f;
constexpr float FULL_TURN = 0.7f;   /* radians a second */
constexpr float FULL_CLIMB = 20.0f; /* units a second */
constexpr float NOTCH_FACTOR = 1.35f;

static void push(Axis *axis, float direction)
{
    bool repeat = axis->push * direction > 0;
    axis->push = repeat ? direction : direction * FIRST_PRESS_PUSH;
    axis->ticks_left = repeat ? REPEAT_TICKS : FIRST_PRESS_TICKS;
}

bool controls_press(Controls *controls, uint32_t key)
{
    switch (key = input_arrow(key)) {
    case KEY_LEFT:
    case KEY_RIGHT:
        push(&controls->turn, key == KEY_RIGHT ? 1 : -1);
        break;
    case KEY_UP:
    case KEY_DOWN:
        push(&controls->climb, key == KEY_UP ? 1 : -1);
        break;
    default:
        if (!input_more(key)) return false;
        controls->throttle =
            CLAMP(controls->throttle + input_more(key), THROTTLE_MIN, THROTTLE_MAX);
    }
    controls->manual_ticks = RESUME_TICKS;
    return true;
}

bool controls_is_pause(const InputEvent *event)
{
    return event->action == INPUT_PRESS && (event->key == ' ' || input_lower(event->key) == 'p');
}

static void relax(Axis *axis)
{
    if (axis->ticks_left > 0 && --axis->ticks_left == 0) axis->push = 0;
}

void controls_step(Controls *controls)
{
    relax(&controls->turn);
    relax(&controls->climb);
    if (controls->manual_ticks > 0) controls->manual_ticks--;
}

Motion controls_wanted(const Controls *controls)
{
    return (Motion){.turn = controls->turn.push * FULL_TURN,
                    .climb = controls->climb.push * FULL_CLIMB,
                    .speed = AIRCRAFT_CRUISE * powf(NOTCH_FACTOR, (float)controls->throttle)};
}
