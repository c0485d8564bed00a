#include "common/scenes/hop/pad.h"

#include "common/base/numbers.h"

enum {
    REPEAT_GAP_TICKS = 14, /* more than between the slowest common repeats; fingers are slower */
    HELD_FROM_REPEATS = 2,
};

void pad_event(Pad *pad, const InputEvent *event)
{
    if (event->action != INPUT_PRESS && event->action != INPUT_RELEASE) return;
    uint32_t key = input_arrow(event->key);
    bool down = event->action == INPUT_PRESS, jump = key == ' ' || key == KEY_UP;
    int way = (key == KEY_RIGHT) - (key == KEY_LEFT);
    if (way) *(way > 0 ? &pad->right : &pad->left) = down && event->will_release;
    if (jump) pad->intent.cut = !down;
    if (!down) {
        if (way) pad->intent.run = pad->right - pad->left;
        return;
    }
    bool repeat = !event->will_release && key == pad->key && pad->quiet_ticks < REPEAT_GAP_TICKS;
    pad->repeats = repeat ? MIN(pad->repeats + 1, HELD_FROM_REPEATS) : 0;
    pad->key = key;
    pad->quiet_ticks = 0;
    pad->releases = event->will_release;
    pad->intent.jump |= jump && !repeat;
    pad->intent.cut |= key == KEY_DOWN;
    if (way || (key == KEY_DOWN && !pad->releases)) pad->intent.run = way;
}

void pad_step(Pad *pad)
{
    if (pad->quiet_ticks == REPEAT_GAP_TICKS || ++pad->quiet_ticks < REPEAT_GAP_TICKS) return;
    if (pad->repeats == HELD_FROM_REPEATS && (pad->key == KEY_LEFT || pad->key == KEY_RIGHT))
        pad->intent.run = 0;
}
