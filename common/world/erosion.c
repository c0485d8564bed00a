#include "common/world/erosion.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/world/world.h"

enum { NEIGHBOURS = 8, NO_CELL = -1 };
enum { DRY, WAITING, FLOODED };

constexpr float STREAM_AREA =
    330.0f;                      /* square units of catchment at which a stream starts to tell */
constexpr float SETTLING = 0.6f; /* the share of the way that a pass goes */
constexpr float DEPTHS_PER_UNIT = 16.0f;
constexpr float DIAGONAL = 1.4142135f;

static void enlist(Drainage *drainage, int cell, int depth)
{
    drainage->state[cell] = WAITING;
    drainage->next[cell] = drainage->waiting[depth];
    drainage->waiting[depth] = cell;
}

/* Sends a cell's water down the steepest of its flooded sides, each favoured a little by chance so
 * that streams do not run in the grid's eight directions. Its dry sides are the next to wait. */
static void flood_cell(Field land, Drainage *drainage, int x, int y, int depth)
{
    static const int8_t SIDES[NEIGHBOURS][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                                {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    int cell = field_index(land, x, y), best = 0;
    uint64_t chance = random_mix((uint64_t)cell);
    float steepest = -INFINITY;
    for (int side = 0; side < NEIGHBOURS; side++) {
        int beside = field_index(land, x + SIDES[side][0], y + SIDES[side][1]);
        float height = land.values[beside];
        if (drainage->state[beside] == DRY)
            enlist(drainage, beside,
                   CLAMP((int)(height * DEPTHS_PER_UNIT), depth, EROSION_DEPTHS - 1));
        float favour = (float)(128 + (int)(chance >> 8 * side & 255));
        float fall = (land.values[cell] - height) * (side < 4 ? favour : favour * (1 / DIAGONAL));
        fall -= (float)(FLOODED - drainage->state[beside]) * 1e9f;
        best += (side - best) & -(fall > steepest);
        steepest = MAX(fall, steepest);
    }
    drainage->outlet[cell] = field_index(land, x + SIDES[best][0], y + SIDES[best][1]);
    drainage->run[cell] = best < 4 ? 1 : DIAGONAL;
    drainage->area[cell] = 1;
    drainage->state[cell] = FLOODED;
}

/* Marks the sea as flooded, and the land beside it as waiting. */
static void start_flood(Field land, Field uplift, Drainage *drainage)
{
    for (int depth = 0; depth < EROSION_DEPTHS; depth++) drainage->waiting[depth] = NO_CELL;
    for (int y = 0; y < land.size; y++)
        for (int x = 0; x < land.size; x++) {
            int cell = field_index(land, x, y);
            bool sea = uplift.values[cell] <= 0;
            drainage->state[cell] = sea ? FLOODED : DRY;
            drainage->area[cell] = 0;
            if (sea)
                land.values[cell] = 0;
            else if (uplift.values[field_index(land, x - 1, y)] <= 0 ||
                     uplift.values[field_index(land, x + 1, y)] <= 0 ||
                     uplift.values[field_index(land, x, y - 1)] <= 0 ||
                     uplift.values[field_index(land, x, y + 1)] <= 0)
                enlist(drainage, cell, 0);
        }
}

/* Finds every cell's way to the sea by letting the sea rise over the land: water leaves by the way
 * that the flood came, even from a pit. Returns the count of cells in `order`. */
static int flood(Field land, Drainage *drainage)
{
    int count = 0;
    for (int depth = 0; depth < EROSION_DEPTHS; depth++)
        for (int cell; (cell = drainage->waiting[depth]) != NO_CELL;) {
            drainage->waiting[depth] = drainage->next[cell];
            drainage->order[count++] = cell;
            flood_cell(land, drainage, cell % (land.size + 1), cell / (land.size + 1), depth);
        }
    return count;
}

int erosion_drain(Field land, Field uplift, Drainage *drainage)
{
    start_flood(land, uplift, drainage);
    int count = flood(land, drainage);
    for (int i = count - 1; i >= 0; i--)
        drainage->area[drainage->outlet[drainage->order[i]]] += drainage->area[drainage->order[i]];
    return count;
}

void erosion_pass(Field land, Field uplift, Drainage *drainage)
{
    int count = erosion_drain(land, uplift, drainage);
    float spacing = (float)WORLD_SIZE / (float)land.size;
    for (int i = 0; i < count; i++) {
        int cell = drainage->order[i];
        float flow = drainage->area[cell] * (spacing * spacing / STREAM_AREA);
        float rise = uplift.values[cell] * drainage->run[cell] * spacing / sqrtf(1 + flow);
        land.values[cell] =
            lerp(land.values[cell], land.values[drainage->outlet[cell]] + rise, SETTLING);
    }
}
