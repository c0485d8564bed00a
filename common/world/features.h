/* What stands and flows on a world's land, for the code that makes it and the code that draws it.
 * Lengths are in units. */
#pragma once

#include "common/world/places.h"

enum { RIVER_POINTS_MAX = 4096, PROPS_MAX = 16384, CLUMPS_MAX = 2048, RIVER_END = -1 };

/* A river's points lie one after another from its source. */
typedef struct {
    float x, y;
    float level;   /* of the water; never below the next point's */
    float radius;  /* half the width; at the end, of the lake if there is one */
    int next;      /* downstream, perhaps in another river; RIVER_END in the sea or a lake */
    int is_source; /* an int, so that the struct has no padding to differ between machines */
} RiverPoint;

typedef enum {
    PROP_GLINT, /* of light on a river */
    PROP_FIR,
    PROP_OAK,
    PROP_HOUSE,
    PROP_TOWER,
    PROP_CAVE,
    PROP_KEEP,
    PROP_MAZE,
    PROP_CAMP,
    PROP_KINDS,
} PropKind;

/* Something too small or too upright for the map of heights. */
typedef struct {
    float x, y, z;
    float east, north; /* the way that it faces; the length is its size, about 1 */
    uint8_t kind;
    uint8_t sunlit; /* 0 in the land's shadow, to 255 */
    uint8_t lot;    /* picks among colours */
} WorldProp;

enum { CLUMP_RADIUS = 24 };

/* Props within CLUMP_RADIUS of one point, which a renderer can pass over together. */
typedef struct {
    float x, y;
    float reach; /* the distance from which they can be seen */
    uint16_t first, count;
} Clump;

typedef struct {
    int river_point_count, prop_count, clump_count;
    RiverPoint river_points[RIVER_POINTS_MAX];
    Place places[WORLD_PLACES];
    WorldProp props[PROPS_MAX];
    Clump clumps[CLUMPS_MAX];
} Features;
