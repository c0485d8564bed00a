/* What each kind of prop looks like. Constant data. Lengths are units for a prop of size 1, with x
 * to its right, y to its front and z up from the ground. */
#pragma once

#include "common/canvas/color.h"
#include "common/world/features.h"

/* A material with a twin has it next, and a prop's lot picks between the two. */
typedef enum {
    MATERIAL_PLASTER,
    MATERIAL_OCHRE,
    MATERIAL_TILE,
    MATERIAL_CLAY,
    MATERIAL_LEAVES, /* these three take the climate's colours */
    MATERIAL_YOUNG_LEAVES,
    MATERIAL_ROCK,
    MATERIAL_NEEDLES,
    MATERIAL_GOLDEN_LEAVES,
    MATERIAL_COPPER,
    MATERIAL_MASONRY,
    MATERIAL_HEDGE,
    MATERIAL_CLIPPED,
    MATERIAL_BANNER,
    MATERIAL_COUNT,
} Material;

typedef struct {
    Color color; /* in white light */
    Color ink;   /* of the sixteen colours */
    bool has_twin;
} MaterialType;

extern const MaterialType MATERIALS[MATERIAL_COUNT];

typedef enum {
    SHAPE_BLOCK, /* a box that may taper */
    SHAPE_BALL,
    SHAPE_CONE,
    SHAPE_LAMP, /* shines when the hour's lamps are lit */
    SHAPE_FIRE, /* always shines */
} Shape;

typedef enum { OPENING_NONE, OPENING_WINDOWS, OPENING_MOUTH } Opening;

typedef struct {
    Shape shape;
    Material material;
    float x, y, bottom, top;
    float base[2], crown[2]; /* half its width and half its depth, at the bottom and the top */
    Opening opening;
    int layer; /* lower ones are drawn first; within one, the further part is */
} Part;

enum { MODEL_PARTS_MAX = 32 };

typedef struct {
    const Part *parts;
    int part_count;
    float radius, height; /* that hold it all */
} Model;

extern const Model MODELS[PROP_KINDS];
