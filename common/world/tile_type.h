/* What a kind of tile is, on a map of any scale. Constant data. */
#pragma once

#include "common/canvas/color.h"

typedef struct {
    char letter; /* printable ASCII; no two kinds on one map share it */
    char name[31];
    Color color;
    bool walkable;
} TileType;

/* Columns from the left and rows from the top. */
typedef struct {
    int x, y;
} TilePoint;
