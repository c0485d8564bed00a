/* How much air lies before what is seen. It is thickest over the sea and in the valleys. */
#pragma once

#include "common/base/lanes.h"
#include "common/render/view.h"

constexpr float MIST_HEIGHT = 14.0f; /* units at which it has thinned to half */
constexpr float CLEAR_AIR = 50.0f;   /* units in front of the eye that have no haze */

/* The share of a pixel's colour, from 0 to 1. */
LANES_INLINE Floats haze_share(const View *view, Floats distance, Floats height)
{
    Floats mist = (view->mist * MIST_HEIGHT * MIST_HEIGHT) /
                  floats_mul_add(height, height, floats_all(MIST_HEIGHT * MIST_HEIGHT));
    Floats thickness = lanes_at_least(distance - CLEAR_AIR, 0) * (mist + view->haze);
    return 1 - 1 / floats_mul_add(thickness, thickness + 0.7f, floats_all(1));
}
