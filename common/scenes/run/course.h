/* The roofs that a seed gives, made one after another. They follow from the seed alone, so everyone
 * runs the same course. Each is measured out in ticks at the speed that a runner has there, such
 * that full jumps alone get through it. A Course is a plain value. */
#pragma once

#include "common/base/random.h"
#include "common/scenes/run/rules.h"

typedef enum {
    ROOF_PLAIN,
    ROOF_CORRIDOR, /* a floor of a taller building, with glass at both ends */
    ROOF_CRUMBLING,
    ROOF_CRANE,
    ROOF_BOMBED,
    ROOF_KINDS,
} RoofKind;

enum {
    ROOF_LOWEST = 28 * UNIT,
    ROOF_HIGHEST = 68 * UNIT,
    CORRIDOR_HEIGHT = 44 * UNIT,
    CRANE_DEPTH = 8 * UNIT,
    CRUMBLE_DEPTH = 12 * UNIT, /* the most that a roof sinks under the runner */
    CRATE_REACH = 4 * UNIT,    /* from its middle to its side */
    CRATE_HEIGHT = 8 * UNIT,
    BOMB_REACH = 4 * UNIT,
    BOMB_HEIGHT = 11 * UNIT,
};

typedef struct {
    RoofKind kind;
    int left, right, top;
    int obstacle;   /* x of the bomb on a bombed roof, else of a crate; 0 for none */
    uint32_t style; /* random bits for its looks */
} Roof;

typedef struct {
    Random random;
    uint32_t city; /* random bits for the skyline behind it */
    Roof last;
    int plain_to_go;       /* before the next special one */
    unsigned specials_had; /* a bit for each kind: all come before any comes again */
} Course;

/* `last` is then the first roof, on which x is 0. */
Course course_start(uint64_t seed);

/* Replaces `last` with the roof after it. */
void course_extend(Course *course);
