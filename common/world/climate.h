/* Climates: the shape of a world's land and what covers it. Heights are in units, and colours are
 * as they look in white light. */
#pragma once

#include "common/canvas/color.h"

typedef struct {
    const char *name;

    float sea_share;   /* of the area */
    float peak_height; /* of the highest, roughly */
    float steepness;   /* the slope of the ranges' flanks */
    float terracing;   /* 0 to 1: how far slopes break into cliffs and benches */
    int hill_count;    /* lone hills and islands */
    float hill_radius, hill_height;

    float tree_line, snow_line;
    float forest_share; /* 0 to 1 */
    float cliff_slope;  /* where plants give way to rock */

    Color sand, grass[2], forest[2], rock[2];
    Color shallows, deeps;
} Climate;

extern const Climate CLIMATES[];
extern const int CLIMATE_COUNT;
