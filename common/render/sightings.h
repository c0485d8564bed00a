/* Finds the props that a view shows, once its land is drawn. */
#pragma once

#include "common/render/view.h"

enum { SIGHTINGS_MAX = 1024 };

typedef struct Sighting Sighting;

struct Sighting {
    const WorldProp *prop;
    float across, depth, distance;
    float column, row; /* of its foot */
    float opacity;     /* it fades in from afar */
    Sighting *nearer;
};

constexpr float SIGHTING_NEAREST = 5.0f; /* units of depth */

/* Fills in where a point is seen, but for its distance. Returns whether it is in front. */
static inline bool sighting_place(const View *view, Sighting *seen, float x, float y, float z)
{
    float east = world_offset(view->camera.x, x), north = world_offset(view->camera.y, y);
    seen->depth = east * view->forward_x + north * view->forward_y;
    seen->across = east * view->forward_y - north * view->forward_x;
    if (seen->depth < SIGHTING_NEAREST) return false;
    float scale = view->focal / seen->depth;
    seen->column = (float)view->width / 2 + seen->across * scale;
    seen->row = view->horizon + (seen->across * view->tilt + z - view->camera.altitude) * scale;
    return true;
}

/* Fills the view's sightings, and returns the furthest, or nullptr. */
typedef const Sighting *GatherSightings(const View *view);
KERNEL_DECLARE(GatherSightings, sightings_gather);
