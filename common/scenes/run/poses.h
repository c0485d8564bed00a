/* The runner's figure, drawn afresh for each size so that it is never stretched out of shape. */
#pragma once

#include "common/canvas/sprite.h"

enum { STRIDE_FRAMES = 4, STICK_COLS = 4, STICK_ROWS = 3 };
enum { POSE_RISING, POSE_FALLING, POSE_TUCKED, POSE_SPREAD };

typedef struct {
    Sprite strides, poses; /* of one size */
} Figure;

/* The largest whose height suits a body of that many pixels. */
const Figure *poses_for(int body_pixels, Look look);

/* The same in letters, for a terminal with no blocks: the strides, and then the poses. */
extern const char *const STICK_FIGURES[2][STRIDE_FRAMES][STICK_ROWS];
