/* The ray tracer. It keeps nothing between calls and works on its caller's stack, so any number
 * of threads may call it at once. */
#pragma once

#include "common/render/rays/view.h"

enum {
    TILE_SIDE = 16, /* pixels that are traced together */
    BUNDLE_SIZE = TILE_SIDE * TILE_SIDE,
};

/* A ray that goes this far has reached the sky. */
constexpr float RAYS_HORIZON = 8000.0f;

/* What a ray met. The first three are a block's faces, by the axis that they are square to. */
typedef enum { MET_X, MET_Y, MET_Z, MET_SPHERE, MET_WATER, MET_NOTHING } Met;

/* Rays with unit directions. Neighbours are traced together, so they should be alike. */
typedef struct {
    float origin[3][BUNDLE_SIZE], direction[3][BUNDLE_SIZE];
} Bundle;

typedef struct {
    float distance[BUNDLE_SIZE]; /* 0 from inside a block */
    int32_t met[BUNDLE_SIZE];
    int32_t block[BUNDLE_SIZE]; /* of a block or a sphere, or else air */
} BundleHits;

typedef struct {
    Color *pixels; /* row by row */
    int width, height;
    float aspect; /* the width over the height as it is shown; the pixels need not be square */
    /* Rays a pixel. More than one also softens the shadows and roughens the water. */
    int samples;
    bool vivid; /* stronger colour, for a display with few colours */
} Exposure;

/* Finds what each ray meets first, be it glass or not. */
typedef void RaysCast(const RayView *view, const Bundle *rays, BundleHits *hits);

/* Finds the light that comes back along each ray. */
typedef void RaysGather(const RayView *view, const Bundle *rays, Light light[BUNDLE_SIZE]);

/* Paints `count` tiles, numbered row by row from the top left. */
typedef void RaysPaint(const RayView *view, const Exposure *exposure, int first, int count);

KERNEL_DECLARE(RaysCast, rays_cast);
KERNEL_DECLARE(RaysGather, rays_gather);
KERNEL_DECLARE(RaysPaint, rays_paint);

static inline int exposure_tiles_across(const Exposure *exposure)
{
    return (exposure->width + TILE_SIDE - 1) / TILE_SIDE;
}

static inline int exposure_tiles(const Exposure *exposure)
{
    return exposure_tiles_across(exposure) * ((exposure->height + TILE_SIDE - 1) / TILE_SIDE);
}
