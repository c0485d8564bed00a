#include "common/world/voxel/grid.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

enum {
    SLACK = 4, /* bytes, since the tracer loads a word to get a byte */
    REACH_MAX = BLOCK_FIRST - 1,
    DEPTH_MAX = 12,       /* of a falling ray's box */
    BLOCK_SKYLIGHT = 56,  /* in a block, which darkens the corners next to it */
    BOUNCED_SKYLIGHT = 96 /* that a block passes to the air below it */
};

static size_t layer_size(const Grid *grid)
{
    return (size_t)grid->side * (size_t)grid->side;
}

static uint8_t *layer_of(const Grid *grid, int octant, int z)
{
    return grid->cells + (size_t)(octant * grid->height + z) * layer_size(grid);
}

size_t grid_memory(int side, int height)
{
    return (size_t)side * (size_t)side * (size_t)height * (OCTANTS + 1) + SLACK;
}

bool grid_init(Grid *grid, int side, int height)
{
    *grid = (Grid){.side = side, .height = height, .cells = calloc(1, grid_memory(side, height))};
    if (grid->cells) grid->skylight = layer_of(grid, OCTANTS, 0);
    return grid->cells;
}

void grid_free(Grid *grid)
{
    free(grid->cells);
    grid->cells = nullptr;
}

Block grid_add_material(Grid *grid, Material material)
{
    grid->materials[grid->material_count] = material;
    return (Block)(BLOCK_FIRST + grid->material_count++);
}

void grid_fill(Grid *grid, int x0, int y0, int z0, int x1, int y1, int z1, Block block)
{
    for (int z = MAX(z0, 0); z <= MIN(z1, grid->height - 1); z++)
        for (int y = MAX(y0, 0); y <= MIN(y1, grid->side - 1); y++)
            for (int x = MAX(x0, 0); x <= MIN(x1, grid->side - 1); x++)
                layer_of(grid, 0, z)[y * grid->side + x] = block;
}

void grid_set(Grid *grid, int x, int y, int z, Block block)
{
    grid_fill(grid, x, y, z, x, y, z, block);
}

Block grid_block(const Grid *grid, int x, int y, int z)
{
    if (MIN(MIN(x, y), z) < 0 || MAX(x, y) >= grid->side || z >= grid->height) return BLOCK_AIR;
    uint8_t cell = layer_of(grid, 0, z)[y * grid->side + x];
    return cell >= BLOCK_FIRST ? cell : BLOCK_AIR;
}

/* A block has no reach. */
static uint8_t reach_of(uint8_t cell)
{
    return cell >= BLOCK_FIRST ? 0 : cell;
}

/* Gives each cell of air the side of the greatest empty square in its own layer. */
static void find_squares(const Grid *grid, int octant, int z)
{
    int side = grid->side, step = octant & 1 ? 1 : -1;
    uint8_t padded[GRID_SIDE_MAX + 2], *ahead = padded + 1, bounds[GRID_SIDE_MAX];
    memset(padded, REACH_MAX, sizeof padded);
    for (int i = 0; i < side; i++) {
        int y = octant & 2 ? i : side - 1 - i;
        const uint8_t *blocks = layer_of(grid, 0, z) + y * side;
        uint8_t *row = layer_of(grid, octant, z) + y * side;
        for (int x = 0; x < side; x++) {
            uint8_t least = MIN(MIN(ahead[x], ahead[x - step]), REACH_MAX - 1);
            bounds[x] = blocks[x] >= BLOCK_FIRST ? 0 : least + 1;
        }
        int reach = REACH_MAX;
        for (int n = 0, x = step > 0 ? 0 : side - 1; n < side; n++, x += step) {
            reach = MIN(reach + 1, bounds[x]);
            ahead[x] = (uint8_t)reach;
        }
        for (int x = 0; x < side; x++) row[x] = blocks[x] >= BLOCK_FIRST ? blocks[x] : ahead[x];
    }
}

/* Turns a row's squares into flat boxes, in the falling octant. */
static void deepen_row(const Grid *grid, int octant, int z, int y)
{
    int side = grid->side;
    uint8_t narrowest[GRID_SIDE_MAX], best[GRID_SIDE_MAX] = {};
    memset(narrowest, REACH_MAX, sizeof narrowest);
    for (int depth = 1; depth <= DEPTH_MAX; depth++) {
        const uint8_t *squares = layer_of(grid, octant, MAX(z + 1 - depth, 0)) + y * side;
        uint8_t widest = (uint8_t)((depth + 1) * GRID_FLATNESS - 1);
        for (int x = 0; x < side; x++) {
            uint8_t square = reach_of(squares[x]), width = MIN(narrowest[x], square);
            narrowest[x] = width;
            width = MIN(width, widest);
            best[x] = MAX(best[x], width);
        }
    }
    const uint8_t *cells = layer_of(grid, octant, z) + y * side;
    uint8_t *boxes = layer_of(grid, octant + OCTANTS / 2, z) + y * side;
    for (int x = 0; x < side; x++) boxes[x] = cells[x] >= BLOCK_FIRST ? cells[x] : best[x];
}

/* Turns a layer's squares into boxes that are open to the sky, as those above already are. */
static void open_to_sky(const Grid *grid, int octant, int z)
{
    uint8_t *cells = layer_of(grid, octant, z);
    const uint8_t *above = layer_of(grid, octant, z + 1);
    for (size_t i = 0, count = layer_size(grid); i < count; i++) {
        uint8_t reach = reach_of(above[i]);
        cells[i] = cells[i] >= BLOCK_FIRST ? cells[i] : MIN(cells[i], reach);
    }
}

/* Light seeps down from the sky, and spreads a little with each layer. */
static void light_row(const Grid *grid, int z, int y)
{
    int side = grid->side;
    uint8_t *row = grid->skylight + (size_t)z * layer_size(grid) + y * side;
    const uint8_t *above = row + layer_size(grid), *cells = layer_of(grid, 0, z) + y * side;
    const uint8_t *before = y > 0 ? above - side : above,
                  *after = y < side - 1 ? above + side : above;
    uint16_t sums[GRID_SIDE_MAX + 2] = {};
    for (int x = 0; x < side; x++)
        sums[x + 1] = MAX(before[x], BOUNCED_SKYLIGHT) + MAX(above[x], BOUNCED_SKYLIGHT) +
                      MAX(after[x], BOUNCED_SKYLIGHT);
    sums[0] = sums[1];
    sums[side + 1] = sums[side];
    for (int x = 0; x < side; x++) {
        uint8_t mean = (uint16_t)(sums[x] + sums[x + 1] + sums[x + 2] + 8) / 9;
        row[x] = cells[x] >= BLOCK_FIRST ? BLOCK_SKYLIGHT : mean;
    }
}

void grid_finish(Grid *grid)
{
    int top = grid->height - 1;
    for (int octant = 0; octant < OCTANTS / 2; octant++) {
        for (int z = 0; z <= top; z++) {
            find_squares(grid, octant, z);
            for (int y = 0; y < grid->side; y++) deepen_row(grid, octant, z, y);
        }
        for (int z = top - 1; z >= 0; z--) open_to_sky(grid, octant, z);
    }
    memset(grid->skylight + (size_t)top * layer_size(grid), UINT8_MAX, layer_size(grid));
    for (int z = top - 1; z >= 0; z--)
        for (int y = 0; y < grid->side; y++) light_row(grid, z, y);
}
