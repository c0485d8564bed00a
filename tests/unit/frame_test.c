/* How far a worker's job steps its scene. */
#include "server/base/clock.h"
#include "server/session/frame.h"
#include "tests/support/spy_scene.h"
#include "tests/support/unit.h"

/* Between two jobs of a session with that frame rate. The second has a window that will do. */
static int steps_after(int first_cols, uint64_t gap, uint64_t fps)
{
    uint64_t start = clock_now() + 60 * MINUTE; /* so that no job is late */
    Frame frame;
    assert_true(frame_init(&frame, nullptr, start));
    spy = (Spy){};
    frame.order = (FrameOrder){.open = &SPY_SCENE,
                               .at = start,
                               .period = SECOND / fps,
                               .cols = first_cols,
                               .rows = ROWS_LEAST};
    frame.job.run(&frame.job, nullptr);
    frame.order.open = nullptr;
    frame.order.cols = COLS_LEAST;
    frame.order.at += gap;
    frame.job.run(&frame.job, nullptr);
    frame_free(&frame);
    return spy.steps;
}

static int steps_in(uint64_t gap, uint64_t fps)
{
    return steps_after(COLS_LEAST, gap, fps);
}

static void a_scene_keeps_its_speed_at_any_frame_rate(void **)
{
    for (uint64_t fps = 1; fps <= 5; fps++) {
        assert_int_equal(steps_in(SECOND / fps, fps), TICKS_PER_SECOND / fps);
        assert_int_equal(steps_in(SECOND / fps * 3 / 2, fps), TICKS_PER_SECOND / fps * 3 / 2);
    }
}

static void a_stall_moves_a_scene_by_half_a_second_or_two_frames(void **)
{
    assert_int_equal(steps_in(MINUTE, 30), TICKS_PER_SECOND / 2);
    assert_int_equal(steps_in(MINUTE, 1), 2 * TICKS_PER_SECOND);
}

static void a_scene_goes_on_where_it_was_when_the_window_became_too_small(void **)
{
    assert_int_equal(steps_after(COLS_LEAST - 1, MINUTE, 30), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_keeps_its_speed_at_any_frame_rate),
        cmocka_unit_test(a_stall_moves_a_scene_by_half_a_second_or_two_frames),
        cmocka_unit_test(a_scene_goes_on_where_it_was_when_the_window_became_too_small),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
