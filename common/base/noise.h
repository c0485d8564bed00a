/* Noise that tiles, for *_kernel.c files. It gives the same bits on every instruction set.
 * Positions are in tiles, so the pattern repeats at 1. `cells`, a power of two, is how many
 * features fit across a tile, and each `key` gives another pattern. */
#pragma once

#include "common/base/lanes.h"

/* The lattice cell around each point. Corner i is at (i % 2, i / 2). */
typedef struct {
    Floats x, y; /* within the cell, 0 to 1 */
    Ints hashes[4];
} NoiseCell;

LANES_INLINE NoiseCell noise_cell(Points at, int cells, uint32_t key)
{
    /* The key also shifts the lattice, so that octaves do not share their corners. */
    Floats x = at.x * (float)cells + (float)(key * 0x9E3779B1u >> 24) / 256;
    Floats y = at.y * (float)cells + (float)(key * 0x85EBCA6Bu >> 24) / 256;
    Ints left = lanes_floor(x), top = lanes_floor(y);
    NoiseCell cell = {.x = x - floats_from_ints(left), .y = y - floats_from_ints(top)};
    for (int i = 0; i < 4; i++) {
        Words hash = (Words)((left + i % 2) & (cells - 1)) * 0x9E3779B1u +
                     (Words)((top + i / 2) & (cells - 1)) * 0x7FEB352Du + key * 0xC2B2AE35u;
        hash = (hash ^ hash >> 15) * 0x846CA68Bu;
        cell.hashes[i] = (Ints)((hash ^ hash >> 14) * 0x2C1B3C6Du);
    }
    return cell;
}

/* One of a hash's two numbers from -1 to 1. */
LANES_INLINE Floats noise_from_hash(Ints hash, int half)
{
    return floats_from_ints((Ints)((Words)hash << 16 * half)) * 0x1p-31f;
}

LANES_INLINE Floats noise_blend(const NoiseCell *cell, const Floats corners[4])
{
    Floats across = cell->x * cell->x * (3 - 2 * cell->x);
    Floats down = cell->y * cell->y * (3 - 2 * cell->y);
    return lanes_lerp(lanes_lerp(corners[0], corners[1], across),
                      lanes_lerp(corners[2], corners[3], across), down);
}

/* Gradient noise, from about -1 to 1. */
LANES_INLINE Floats noise_smooth(Points at, int cells, uint32_t key)
{
    NoiseCell cell = noise_cell(at, cells, key);
    Floats corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = noise_from_hash(cell.hashes[i], 0) * (cell.x - (float)(i & 1)) +
                     noise_from_hash(cell.hashes[i], 1) * (cell.y - (float)(i >> 1));
    return noise_blend(&cell, corners) * 2;
}

/* Octaves of it, each twice as fine and `gain` times as strong as the last. */
static inline Floats noise_fractal(Points at, int cells, int octaves, float gain, uint32_t key)
{
    Floats sum = {};
    float strength = 1;
    for (int octave = 0; octave < octaves; octave++) {
        sum += noise_smooth(at, cells << octave, key + (uint32_t)octave) * strength;
        strength *= gain;
    }
    return sum;
}

/* Furrows from -1 to 1, about a cell apart, that run along the unit vector `along`. */
LANES_INLINE Floats noise_furrows(Points at, Points along, int cells, uint32_t key)
{
    NoiseCell cell = noise_cell(at, cells, key);
    Floats corners[4];
    for (int i = 0; i < 4; i++) {
        Floats across = (cell.x - (float)(i & 1)) * along.y - (cell.y - (float)(i >> 1)) * along.x;
        corners[i] = lanes_zigzag(across + noise_from_hash(cell.hashes[i], 0) * 0.35f);
    }
    return noise_blend(&cell, corners);
}

/* Round heaps, about a cell wide, that jostle on a loose grid. */
typedef struct {
    Floats height; /* 0 between them, to 1 */
    Points offset; /* from the middle of the heap, in cells */
    Floats lot;    /* from -1 to 1, the same all over one heap */
} Heaps;

LANES_INLINE Heaps noise_heaps(Points at, int cells, uint32_t key)
{
    NoiseCell cell = noise_cell(at, cells, key);
    Heaps heaps = {};
    for (int i = 0; i < 4; i++) {
        Floats x = cell.x - (float)(i & 1) - noise_from_hash(cell.hashes[i], 0) * 0.3f;
        Floats y = cell.y - (float)(i >> 1) - noise_from_hash(cell.hashes[i], 1) * 0.3f;
        Floats height = 1 - (x * x + y * y) * 2;
        Ints higher = height > heaps.height;
        heaps.height = floats_max(height, heaps.height);
        heaps.offset.x = floats_select(higher, x, heaps.offset.x);
        heaps.offset.y = floats_select(higher, y, heaps.offset.y);
        heaps.lot = floats_select(higher, noise_from_hash((Ints)((Words)cell.hashes[i] << 8), 0),
                                  heaps.lot);
    }
    return heaps;
}
