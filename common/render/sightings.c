#include "common/render/sightings.h"

#include "common/base/numbers.h"
#include "common/render/models.h"

enum { BANDS = 256, BAND_DEPTH = 4 }; /* for sorting by distance */

#define FADE_START 0.72f /* of the distance from which a prop can be seen */

typedef struct {
    const View *view;
    int count;
    Sighting *bands[BANDS]; /* each a list, from its furthest */
} Gathering;

/* Land that hides a pixel hides all that is below it too. */
static bool is_hidden(const View *view, float column, float row, float depth)
{
    int x = CLAMP((int)column, 0, view->width - 1), y = MIN((int)row, view->height - 1);
    return y < 0 || *view_depth_at(view, x, y) < depth;
}

static bool may_show(const View *view, const Sighting *seen, const WorldProp *prop)
{
    float radius = MODELS[prop->kind].radius, per_depth = 1 / seen->depth;
    float scale = view->focal * per_depth, half = radius * scale + 1;
    if (fabsf(seen->across) * scale - half * 1.3f > (float)view->width / 2) return false;
    float top = seen->row + MODELS[prop->kind].height * scale +
                half * fabsf(prop->z - view->camera.altitude) * per_depth + 1;
    for (int side = -1; side <= 1; side++)
        if (!is_hidden(view, seen->column + (float)side * half, top, seen->depth - 2 * radius - 3))
            return true;
    return false;
}

static void gather_clump(Gathering *gathering, const Clump *clump)
{
    const View *view = gathering->view;
    const WorldProp *first = &view->world->features.props[clump->first];
    for (const WorldProp *prop = first; prop < first + clump->count; prop++) {
        if (gathering->count == SIGHTINGS_MAX) return;
        Sighting *seen = &view->sightings[gathering->count];
        if (!sighting_place(view, seen, prop->x, prop->y, prop->z)) continue;
        seen->distance = sqrtf(seen->across * seen->across + seen->depth * seen->depth);
        if (seen->distance >= clump->reach || !may_show(view, seen, prop)) continue;
        seen->prop = prop;
        seen->opacity = smoothstep(clump->reach, clump->reach * FADE_START, seen->distance) *
                        smoothstep(SIGHTING_NEAREST, 2 * SIGHTING_NEAREST, seen->depth);
        Sighting **link = &gathering->bands[(int)seen->distance / BAND_DEPTH];
        while (*link && (*link)->distance > seen->distance) link = &(*link)->nearer;
        seen->nearer = *link;
        *link = seen;
        gathering->count++;
    }
}

const Sighting *sightings_gather(const View *view)
{
    const Features *features = &view->world->features;
    Gathering gathering = {.view = view};
    float half_view = (float)view->width / 2 / view->focal;
    for (const Clump *clump = features->clumps; clump < features->clumps + features->clump_count;
         clump++) {
        /* Most clumps are listed from south to north, so this test is easy to predict. */
        float bound = clump->reach + CLUMP_RADIUS, north = world_offset(view->camera.y, clump->y);
        if (fabsf(north) > bound) continue;
        float east = world_offset(view->camera.x, clump->x);
        float depth = east * view->forward_x + north * view->forward_y;
        float across = east * view->forward_y - north * view->forward_x;
        if (east * east + north * north < bound * bound &&
            fabsf(across) - CLUMP_RADIUS < (depth + CLUMP_RADIUS) * half_view)
            gather_clump(&gathering, clump);
    }
    Sighting *furthest = NULL, **link = &furthest;
    for (int band = BANDS - 1; band >= 0; band--)
        for (*link = gathering.bands[band]; *link;) link = &(*link)->nearer;
    return furthest;
}
