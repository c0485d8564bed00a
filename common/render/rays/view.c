#include "common/render/rays/view.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/world/hour.h"

constexpr float TURN = 2 * (float)M_PI;
constexpr float HAZE_DEPTH = 900.0f; /* blocks of air that have an hour's `haze` */
constexpr float LAMPS_BY_DAY = 0.12f;

/* Two neighbouring rows of HOURS, and how far it is from one to the other. */
typedef struct {
    const Hour *from, *to;
    float share;
} Between;

static Between between_hours(float hour)
{
    float whole = floorf(hour);
    int row = ((int)whole % HOUR_COUNT + HOUR_COUNT) % HOUR_COUNT;
    return (Between){&HOURS[row], &HOURS[(row + 1) % HOUR_COUNT], hour - whole};
}

static float linear(int from, int to, float share)
{
    float level = lerp((float)from, (float)to, share) / 255;
    return level * level;
}

static Light blend(Color from, Color to, float share, float strength)
{
    return (Light){linear(color_red(from), color_red(to), share) * strength,
                   linear(color_green(from), color_green(to), share) * strength,
                   linear(color_blue(from), color_blue(to), share) * strength};
}

static float darkness_of(const Hour *hour)
{
    return hour->night ? 1 : lerp(0.8f, LAMPS_BY_DAY, smoothstep(0.05f, 0.2f, hour->disc_slope));
}

float rays_sun_heading(float hour)
{
    return hour * TURN / (float)HOUR_COUNT;
}

const char *rays_hour_name(float hour)
{
    return between_hours(hour + 0.5f).from->name;
}

Daylight rays_daylight(float hour)
{
    Between now = between_hours(hour);
    const Hour *from = now.from, *to = now.to;
    float share = now.share, heading = rays_sun_heading(hour);
    float rise = atanf(
        lerp(from->light_slope + from->disc_slope, to->light_slope + to->disc_slope, share) * 0.6f);
    float night = lerp(from->night, to->night, share);
    float sun = lerp(from->sun_strength, to->sun_strength, share) * lerp(0.5f, 0.32f, night);
    float sky = lerp(from->sky_strength, to->sky_strength, share) * lerp(1.15f, 0.8f, night);
    Daylight daylight = {
        .sun = {sinf(heading) * cosf(rise), cosf(heading) * cosf(rise), sinf(rise)},
        .sunlight = blend(from->sunlight, to->sunlight, share, sun),
        .skylight = blend(from->skylight, to->skylight, share, sky),
        .groundlight = blend(from->horizon[0], to->horizon[0], share, sky * 0.35f),
        .zenith = blend(from->zenith, to->zenith, share, 1),
        .glow = blend(from->glow, to->glow, share, 1),
        .disc = blend(from->disc, to->disc, share, 1),
        .cloud_lit = blend(from->cloud_lit, to->cloud_lit, share, lerp(1, 0.4f, night)),
        .cloud_shade = blend(from->cloud_shade, to->cloud_shade, share, 1),
        .haze = lerp(from->haze, to->haze, share) / HAZE_DEPTH,
        .darkness = lerp(darkness_of(from), darkness_of(to), share),
    };
    for (int side = 0; side < 2; side++) {
        daylight.low_sky[side] = blend(from->low_sky[side], to->low_sky[side], share, 1);
        daylight.horizon[side] = blend(from->horizon[side], to->horizon[side], share, 1);
    }
    return daylight;
}

static void enclose(Bounds *bounds, const Bounds *other)
{
    for (int axis = 0; axis < 3; axis++) {
        bounds->low[axis] = MIN(bounds->low[axis], other->low[axis]);
        bounds->high[axis] = MAX(bounds->high[axis], other->high[axis]);
    }
}

static const Bounds NO_BOUNDS = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static Bounds place_sphere(RayView *view, int number)
{
    const Sphere *sphere = &view->world->spheres[number];
    float *placed = view->spheres[number];
    float lift = sphere->swing * sinf((view->seconds / sphere->period + sphere->phase) * TURN);
    Bounds own;
    for (int axis = 0; axis < 3; axis++) {
        placed[axis] = sphere->center[axis] + (axis == 2 ? lift : 0);
        own.low[axis] = placed[axis] - sphere->radius;
        own.high[axis] = placed[axis] + sphere->radius;
    }
    placed[3] = sphere->radius;
    return own;
}

void rays_place_spheres(RayView *view)
{
    for (size_t node = 0; node < COUNT_OF(view->bounds); node++) view->bounds[node] = NO_BOUNDS;
    for (int i = 0; i < SPHERES_MAX; i++) {
        Bounds own = i < view->world->sphere_count ? place_sphere(view, i) : NO_BOUNDS;
        int leaf = i / SPHERES_PER_LEAF, member = i % SPHERES_PER_LEAF;
        enclose(&view->bounds[SPHERE_LEAVES + leaf], &own);
        for (int axis = 0; axis < 3; axis++) {
            view->reaches[member][0][axis][leaf] = own.high[axis];
            view->reaches[member][1][axis][leaf] = -own.low[axis];
        }
    }
    for (int node = 2 * SPHERE_LEAVES - 1; node > 1; node--)
        enclose(&view->bounds[node / 2], &view->bounds[node]);
}
