/* From a user name and a command to a scene or a page of text. */
#include <stdio.h>
#include <string.h>

#include "server/session/route.h"
#include "tests/support/unit.h"

static Route route;
static Error error;

static bool visit(DoorKind door, const char *user, const char *command)
{
    Visit arrival = {.door = door};
    snprintf(arrival.user, sizeof arrival.user, "%s", user);
    snprintf(arrival.command, sizeof arrival.command, "%s", command);
    return route_visit(&route, &arrival, &error);
}

static void assert_opens(const char *user, const char *command, const char *scene, const char *seed)
{
    assert_true(visit(DOOR_SSH, user, command));
    assert_int_equal(route.kind, ROUTE_SCENE);
    assert_string_equal(route.scene->name, scene);
    assert_string_equal(route.seed.text, seed);
}

static void telnet_flies_and_ssh_runs(void **)
{
    assert_true(visit(DOOR_TELNET, "", ""));
    assert_string_equal(route.scene->name, "fly");
    assert_opens("alice", "", "run", "");
    assert_opens("me", "", "run", "");
}

static void a_user_name_or_a_command_picks_the_scene_and_seed(void **)
{
    assert_opens("FLY", "", "fly", "");
    assert_opens("alice", "fly 42", "fly", "42");
    assert_opens("run", "  fly   Misty Isle ", "fly", "misty isle");
    assert_opens("fly", "42", "fly", "42");
}

static void help_and_scores_are_pages(void **)
{
    assert_true(visit(DOOR_SSH, "fly", "help"));
    assert_int_equal(route.kind, ROUTE_HELP);
    assert_true(visit(DOOR_SSH, "alice", "Scores"));
    assert_int_equal(route.kind, ROUTE_SCORES);
    assert_string_equal(route.scene->name, "run");
    assert_false(visit(DOOR_SSH, "alice", "scores fly"));
    assert_false(visit(DOOR_SSH, "alice", "scores hop"));
}

static void an_unknown_command_lists_the_scenes_and_hides_the_user(void **)
{
    assert_false(visit(DOOR_SSH, "alice", "uname -a"));
    assert_non_null(strstr(error.message, "fly, run"));
    assert_null(strstr(error.message, "alice"));
    assert_false(visit(DOOR_SSH, "alice", "fly 123456789012345678901234567890123"));
    assert_non_null(strstr(error.message, "seed"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(telnet_flies_and_ssh_runs),
        cmocka_unit_test(a_user_name_or_a_command_picks_the_scene_and_seed),
        cmocka_unit_test(help_and_scores_are_pages),
        cmocka_unit_test(an_unknown_command_lists_the_scenes_and_hides_the_user),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
