/* Passes over the props clump by clump, and sorts those that may show. */
#include "common/base/lanes.h"
#include "common/base/numbers.h"
#include "common/render/models.h"
#include "common/render/sightings.h"

enum { BANDS = 256, BAND_DEPTH = 4 }; /* for sorting by distance */

constexpr float FADE_START = 0.72f; /* of the distance from which a prop can be seen */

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

LANES_INLINE Floats offsets_to(float from, Floats to)
{
    for (int lane = 0; lane < LANES; lane++) to[lane] = world_offset(from, to[lane]);
    return to;
}

/* Which of a vector's worth of clumps reach into the view. */
LANES_INLINE Ints clumps_in_view(const View *view, const Clump *clumps)
{
    Ints each = lanes_index() * (int)sizeof *clumps;
    Floats east = offsets_to(view->camera.x, (Floats)lanes_load_from(&clumps->x, &each));
    Floats north = offsets_to(view->camera.y, (Floats)lanes_load_from(&clumps->y, &each));
    Floats radius = floats_all(CLUMP_RADIUS);
    Floats bound = (Floats)lanes_load_from(&clumps->reach, &each) + radius;
    Floats depth = east * view->forward_x + north * view->forward_y;
    Floats across = east * view->forward_y - north * view->forward_x;
    float half_view = (float)view->width / 2 / view->focal;
    return (east * east + north * north < bound * bound) &
           (lanes_abs(across) - radius < (depth + radius) * half_view);
}

static_assert(CLUMPS_MAX % LANES == 0, "the clumps fill whole vectors");

const Sighting *KERNEL(sightings_gather)(const View *view)
{
    const Features *features = &view->world->features;
    uint16_t near[CLUMPS_MAX];
    int count = 0;
    for (int first = 0; first < features->clump_count; first += LANES) {
        Ints seen = clumps_in_view(view, &features->clumps[first]);
        if (!lanes_any(seen)) continue;
        for (int lane = 0; lane < MIN(LANES, features->clump_count - first); lane++) {
            near[count] = (uint16_t)(first + lane);
            if (seen[lane]) count++;
        }
    }
    for (int i = 0; i < count; i++) {
        const Clump *clump = &features->clumps[near[i]];
        const char *props = (const char *)&features->props[clump->first];
        for (size_t at = 0; at < clump->count * sizeof(WorldProp); at += CACHE_LINE)
            __builtin_prefetch(props + at);
    }
    Gathering gathering = {.view = view};
    for (int i = 0; i < count; i++) gather_clump(&gathering, &features->clumps[near[i]]);
    Sighting *furthest = nullptr, **link = &furthest;
    for (int band = BANDS - 1; band >= 0; band--)
        for (*link = gathering.bands[band]; *link;) link = &(*link)->nearer;
    return furthest;
}
