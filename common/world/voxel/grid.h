/* A box of blocks, and what lets a ray cross its empty space in a few strides. Lengths are in
 * blocks, z is up, and the block at (x, y, z) reaches from there to (x + 1, y + 1, z + 1). Once
 * finished it never changes, so any number of threads may read it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/canvas/color.h"

/* BLOCK_AIR, or BLOCK_FIRST plus the number of a material. */
typedef uint8_t Block;

enum {
    BLOCK_AIR = 0,
    BLOCK_FIRST = 128,
    MATERIALS_MAX = 256 - BLOCK_FIRST,
    GRID_SIDE_MAX = 256,
    OCTANTS = 8,
    /* A falling ray's empty box is this many times as wide as it is deep: most rays are shallow. */
    GRID_FLATNESS = 4,
};

/* Shares are of 255. What is neither mirrored nor let through is scattered. */
typedef struct {
    Color color;
    uint8_t shine;   /* mirrored, head on; at a glancing angle it is more, unless this is 0 */
    uint8_t clarity; /* of the rest, what passes through, tinted */
    uint8_t glow;    /* its own light, after dark */
    uint8_t
        softness; /* how far it is lit as the smooth ground that it stands for, not as a block */
} Material;

typedef struct {
    int side, height; /* powers of two, up to GRID_SIDE_MAX */
    int material_count;
    Material materials[MATERIALS_MAX];

    /* One copy of the blocks for each octant of directions, whose bits 0, 1 and 2 mean toward -x,
     * -y and -z. In a finished grid a cell of air holds a reach below BLOCK_FIRST: the box of that
     * width, with its corner here and lying toward the octant, is empty. For a rising ray the box
     * is open to the sky, so a cell under a roof holds 0. */
    uint8_t *cells;
    uint8_t *skylight; /* for each cell, how much of the sky it sees, of 255 */
} Grid;

/* All air. On failure, grid_free is still safe. */
bool grid_init(Grid *grid, int side, int height);
void grid_free(Grid *grid);
size_t grid_memory(int side, int height);

/* There must be room for it. */
Block grid_add_material(Grid *grid, Material material);

/* These clip to the grid, and are for before grid_finish. A box includes both its corners. */
void grid_set(Grid *grid, int x, int y, int z, Block block);
void grid_fill(Grid *grid, int x0, int y0, int z0, int x1, int y1, int z1, Block block);

/* Works out the reaches and the skylight. */
void grid_finish(Grid *grid);

/* Air outside the grid. */
Block grid_block(const Grid *grid, int x, int y, int z);
