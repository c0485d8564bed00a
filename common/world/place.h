/* Somewhere in a world that can be walked in, and a visitor's whereabouts. Positions are in the
 * world's units. */
#pragma once

#include <stdint.h>

typedef enum {
    PLACE_FOREST,
    PLACE_RIVER,
    PLACE_TOWN,
    PLACE_CAVE,
    PLACE_DUNGEON,
    PLACE_MAZE,
    PLACE_KINDS,
} PlaceKind;

enum { PLACE_NAME_MAX = 23 };

typedef struct {
    PlaceKind kind;
    uint64_t seed; /* of its local map */
    float x, y;
    char name[PLACE_NAME_MAX + 1];
} Place;

/* What one scene hands to the next, so that it opens at the same spot. */
typedef struct {
    bool given; /* false: the scene picks where to begin */
    float x, y;
    float heading, altitude; /* of the flight, for coming back to it; an altitude of 0 is unknown */
    Place place;             /* for the scenes that show one */
} Spot;
