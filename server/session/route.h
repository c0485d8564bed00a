/* What a visit asks for, read from its user name and command. */
#pragma once

#include "common/scenes/scene.h"
#include "server/net/transport.h"

typedef enum { ROUTE_SCENE, ROUTE_SCORES, ROUTE_HELP } RouteKind;

typedef struct {
    RouteKind kind;
    const SceneType *scene; /* to open, or whose scores to print */
    Seed seed;              /* empty unless one was named */
} Route;

bool route_visit(Route *route, const Visit *visit, Error *error);
