#include "common/scenes/run/controls.h"

static bool follows(const Controls *controls, const InputEvent *event, int64_t now, int ticks)
{
    return !event->will_release && event->key == controls->key && now - controls->tick <= ticks;
}

bool controls_note(Controls *controls, const InputEvent *event, int64_t now)
{
    bool repeat = follows(controls, event, now, REPEAT_GAP_TICKS);
    controls->key = event->key;
    controls->tick = now;
    controls->releases = event->will_release;
    return repeat;
}

void controls_play(Controls *controls, const InputEvent *event, int64_t now, Attempt *attempt)
{
    if (event->action == INPUT_RELEASE && event->key == controls->key)
        attempt_button(attempt, BUTTON_RELEASE, event->age_ticks);
    if (event->action != INPUT_PRESS) return;

    bool may_repeat = follows(controls, event, now, REPEAT_DELAY_TICKS);
    /* Keys that a stalled link delivers together say nothing about how they were pressed. */
    bool bunched = now == controls->tick;
    if (controls_note(controls, event, now)) {
        /* The second repeat gives the first away, in time to undo the jump that it buffered. */
        if (controls->doubtful && !bunched) {
            attempt_retract(attempt);
            controls->doubtful = false;
        }
        return;
    }
    controls->doubtful = may_repeat && attempt->live.jumped > attempt->live.landed;
    bool hop = input_arrow(event->key) == KEY_DOWN;
    attempt_button(attempt, hop ? BUTTON_PRESS | BUTTON_RELEASE : BUTTON_PRESS, event->age_ticks);
}
