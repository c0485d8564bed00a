/* What a scene's outbox keeps. */
#include <stdlib.h>

#include "common/scenes/request.h"
#include "tests/support/unit.h"

static void broadcast(Outbox *outbox, uint32_t score, bool finished)
{
    Replay *replay = calloc(1, sizeof *replay);
    *replay = (Replay){.score = score, .finished = finished};
    assert_true(outbox_post(outbox, (Request){.kind = REQUEST_BROADCAST, .replay = replay}));
}

static void broadcasts_leave_room_for_a_save_and_a_runs_end_is_kept(void **)
{
    enum { LAST = 2 * OUTBOX_MAX };
    Outbox outbox = {};
    for (uint32_t score = 0; score <= LAST; score++) broadcast(&outbox, score, score == LAST);
    broadcast(&outbox, 0, false);
    assert_true(outbox_post(&outbox, (Request){.kind = REQUEST_SAVE}));
    assert_int_equal(outbox.count, 3);
    assert_int_equal(outbox.requests[0].replay->score, LAST);
    outbox_clear(&outbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broadcasts_leave_room_for_a_save_and_a_runs_end_is_kept),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
