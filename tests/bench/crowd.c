#include "tests/bench/crowd.h"

#include <string.h>

Crowd crowd_start(const char *options)
{
    return (Crowd){.server = subject_start(options)};
}

void crowd_invite(Crowd *crowd, ClientSetup setup, int count)
{
    if (crowd->count + count > CROWD_MAX) rig_fail("a crowd is at most %d", CROWD_MAX);
    setup.port = crowd->server.ports[setup.door];
    while (count--) crowd->clients[crowd->count++] = client_connect(setup);
}

void crowd_await(Crowd *crowd, int first)
{
    for (int i = first; i < crowd->count; i++) client_require_picture(crowd->clients[i]);
}

Client *crowd_admit(Crowd *crowd, ClientSetup setup)
{
    crowd_invite(crowd, setup, 1);
    crowd_await(crowd, crowd->count - 1);
    return crowd->clients[crowd->count - 1];
}

void crowd_dismiss(Crowd *crowd)
{
    client_destroy(crowd->clients[--crowd->count]);
}

void crowd_type(Crowd *crowd, int first, const char *keys)
{
    for (int i = first; i < crowd->count; i++) client_send(crowd->clients[i], keys, strlen(keys));
}

void crowds_play(Crowd *crowds, int count, Habit habit, uint64_t span, int *presses)
{
    uint64_t visitors = 0, turn = 0, start = clock_now();
    for (int i = 0; i < count; i++) visitors += (uint64_t)crowds[i].count;
    if (!habit.keys || !visitors) {
        rig_wait(span);
        return;
    }
    for (uint64_t played = 0; played < span; played += habit.period) {
        char key = habit.keys[(size_t)(*presses)++ % strlen(habit.keys)];
        for (Crowd *crowd = crowds; crowd < crowds + count; crowd++)
            for (int i = 0; i < crowd->count; i++) {
                client_press(crowd->clients[i], key);
                rig_wait_until(start + habit.period * ++turn / visitors);
            }
    }
}

Tally crowd_tally(const Crowd *crowd)
{
    Tally sum = {.seconds = (double)clock_now() / SECOND,
                 .cpu_seconds = subject_cpu_seconds(&crowd->server),
                 .loop_seconds = subject_loop_seconds(&crowd->server)};
    for (int i = 0; i < crowd->count; i++) {
        sum.frames += (double)crowd->clients[i]->mimic.frames;
        sum.bytes += (double)crowd->clients[i]->mimic.bytes;
    }
    return sum;
}

Tally crowd_tally_since(const Crowd *crowd, Tally before)
{
    Tally now = crowd_tally(crowd);
    return (Tally){.seconds = now.seconds - before.seconds,
                   .cpu_seconds = now.cpu_seconds - before.cpu_seconds,
                   .loop_seconds = now.loop_seconds - before.loop_seconds,
                   .frames = now.frames - before.frames,
                   .bytes = now.bytes - before.bytes};
}

Tally crowd_watch(const Crowd *crowd, uint64_t span)
{
    Tally before = crowd_tally(crowd);
    rig_wait(span);
    return crowd_tally_since(crowd, before);
}

void crowd_stop(Crowd *crowd)
{
    while (crowd->count) crowd_dismiss(crowd);
    if (!subject_stop(&crowd->server)) rig_fail("the server failed");
}
