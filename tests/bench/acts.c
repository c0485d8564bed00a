#include "tests/bench/acts.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"

constexpr uint64_t SNAKE_SIDE =
    4 * 17 * SECOND / TICKS_PER_SECOND; /* four moves at its first speed */

static const Act ACTS[] = {
    {.name = "run", .habit = {" j", 600 * MILLISECOND}},
    {.name = "atlas", .habit = {"d", SECOND / 30}}, /* a held key */
    {.name = "walk", .opening = " "},
    {.name = "walk-eye", .opening = "v "}, /* a town in first person */
    {.name = "maze", .opening = " "},
    {.name = "rays", .weight = 6},
    {.name = "snake", .habit = {"dwas", SNAKE_SIDE}},
    {.name = "cloth", .habit = {"ad", 400 * MILLISECOND}},
    {.name = "hop", .habit = {"d ", 400 * MILLISECOND}},
};

const SceneType *act_scene(const Act *act)
{
    char name[32];
    Error error;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(act->name, "-"), act->name);
    const SceneType *scene = scene_find(name, &error);
    if (!scene) rig_fail("%s", error.message);
    return scene;
}

Act act_find(const char *name)
{
    for (const Act *act = ACTS; act < ACTS + COUNT_OF(ACTS); act++)
        if (strcmp(act->name, name) == 0) return *act;
    return (Act){.name = name};
}

int acts_list(Act acts[ACTS_MAX])
{
    int count = 0;
    for (int i = 0; i < SCENE_COUNT && count < ACTS_MAX; i++) {
        acts[count++] = act_find(SCENES[i]->name);
        for (const Act *act = ACTS; act < ACTS + COUNT_OF(ACTS) && count < ACTS_MAX; act++)
            if (act_scene(act) == SCENES[i] && strchr(act->name, '-')) acts[count++] = *act;
    }
    return count;
}

/* Telnet names no scene, so its visitors go there by the menu. */
static void choose_in_menu(Crowd *crowd, int first, const SceneType *scene)
{
    Buffer keys = {};
    buffer_append_text(&keys, "\t");
    for (int row = 0; row < scene_index(scene); row++) buffer_append_text(&keys, "\033[B");
    buffer_append(&keys, "\r", 2);
    if (keys.failed) rig_fail("out of memory");
    crowd_type(crowd, first, (const char *)keys.bytes);
    buffer_free(&keys);
}

static void await_scene(const Crowd *crowd, DoorKind door, const SceneType *scene)
{
    char line[96];
    snprintf(line, sizeof line, "ttyscape_sessions{transport=\"%s\",scene=\"%s\"}",
             DOOR_NAMES[door], scene->name);
    uint64_t deadline = clock_now() + 20 * SECOND;
    while (subject_metric(&crowd->server, line) != crowd->count) {
        if (clock_now() > deadline) rig_fail("the visitors did not reach %s", scene->name);
        rig_wait(10 * MILLISECOND);
    }
}

void act_gather(const Act *act, Crowd *crowds, const ClientSetup *setups, int crowd_count,
                int count)
{
    const SceneType *scene = act_scene(act);
    int first = crowds->count;
    for (int i = 0; i < crowd_count; i++) {
        ClientSetup setup = setups[i];
        setup.command = scene->name;
        crowd_invite(&crowds[i], setup, count);
    }
    for (int i = 0; i < crowd_count; i++) {
        crowd_await(&crowds[i], first);
        if (setups[i].door == DOOR_TELNET) choose_in_menu(&crowds[i], first, scene);
    }
    for (int i = 0; i < crowd_count; i++) await_scene(&crowds[i], setups[i].door, scene);
    for (int i = 0; i < crowd_count && act->opening; i++)
        crowd_type(&crowds[i], first, act->opening);
}
