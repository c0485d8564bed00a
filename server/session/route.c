#include "server/session/route.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/scenes/table.h"

static const char *const USUAL_SCENES[DOOR_COUNT] = {
    [DOOR_TELNET] = "fly", [DOOR_SSH] = "run", [DOOR_HTTP] = "fly", [DOOR_LOCAL] = "fly"};

/* Copies the first word of `text`, and returns what follows it and its spaces. */
static const char *take_word(const char *text, char *word, size_t capacity)
{
    text += strspn(text, " ");
    size_t length = strcspn(text, " ");
    snprintf(word, capacity, "%.*s", (int)length, text);
    return text + length + strspn(text + length, " ");
}

static bool route_scores(Route *route, const char *rest, Error *error)
{
    char game[sizeof(Visit){}.command];
    take_word(rest, game, sizeof game);
    route->kind = ROUTE_SCORES;
    route->scene = scene_find_scored(game[0] ? game : USUAL_SCENES[DOOR_SSH], error);
    return route->scene;
}

bool route_visit(Route *route, const Visit *visit, Error *error)
{
    char word[sizeof visit->command];
    const char *rest = take_word(visit->command, word, sizeof word);
    *route = (Route){.kind = ROUTE_SCENE};
    if (strcasecmp(word, "help") == 0) {
        route->kind = ROUTE_HELP;
        return true;
    }
    if (strcasecmp(word, "scores") == 0) return route_scores(route, rest, error);

    Error ignored; /* it would repeat the user name, which is never shown */
    const SceneType *by_user = scene_find(visit->user, &ignored);
    route->scene = scene_find(word[0] || by_user ? word : USUAL_SCENES[visit->door], error);
    if (!route->scene) { /* `ssh -t fly@HOST 42`: the whole command is the seed */
        route->scene = by_user;
        rest = word[0] ? visit->command : "";
    }
    return route->scene && (!rest[0] || seed_parse(&route->seed, rest, error));
}
