#include "common/world/erosion.h"

#include <math.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/world/world.h"

enum { NEIGHBOURS = 8, LISTED = UINT8_MAX };

#define STREAM_AREA 330.0f /* square units of catchment at which a stream starts to tell */
#define SETTLING 0.6f      /* the share of the way that a pass goes */
#define PIT_FILL 0.3f      /* units that a pit rises past its rim */
#define DIAGONAL 1.4142135f

/* Sends a cell's water down its steepest side, each side favoured a little by chance so that
 * streams do not run in the grid's eight directions. A pit fills instead. */
static void find_outlet(Field land, Drainage *drainage, int x, int y)
{
    static const int8_t SIDES[NEIGHBOURS][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                                {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    int cell = field_index(land, x, y), best = 0;
    uint64_t chance = random_mix((uint64_t)cell);
    float steepest = 0, rim = INFINITY;
    for (int side = 0; side < NEIGHBOURS; side++) {
        float height = land.values[field_index(land, x + SIDES[side][0], y + SIDES[side][1])];
        float favour = (float)(128 + (int)(chance >> 8 * side & 255));
        float fall = (land.values[cell] - height) * (side < 4 ? favour : favour * (1 / DIAGONAL));
        best += (side - best) & -(fall > steepest);
        steepest = MAX(fall, steepest);
        rim = MIN(height, rim);
    }
    if (steepest > 0) {
        drainage->outlet[cell] = field_index(land, x + SIDES[best][0], y + SIDES[best][1]);
        drainage->run[cell] = best < 4 ? 1 : DIAGONAL;
        drainage->inlets[drainage->outlet[cell]]++;
    } else {
        land.values[cell] = rim + PIT_FILL;
    }
}

/* Lists the cells that drain, sources first, and adds up their catchments. Returns their count. */
static int follow_streams(Drainage *drainage, int cells)
{
    int count = 0;
    for (int source = 0; source < cells; source++)
        for (int cell = source; !drainage->inlets[cell] && drainage->outlet[cell] != cell;) {
            int outlet = drainage->outlet[cell];
            drainage->order[count++] = cell;
            drainage->inlets[cell] = LISTED;
            drainage->inlets[outlet]--;
            drainage->area[outlet] += drainage->area[cell];
            cell = outlet;
        }
    return count;
}

void erosion_pass(Field land, Field uplift, Drainage *drainage)
{
    int cells = FIELD_LENGTH(land.size);
    memset(drainage->inlets, 0, (size_t)cells);
    for (int cell = 0; cell < cells; cell++) {
        drainage->outlet[cell] = cell;
        drainage->area[cell] = 1;
    }
    for (int y = 0; y < land.size; y++)
        for (int x = 0; x < land.size; x++) {
            if (uplift.values[field_index(land, x, y)] > 0)
                find_outlet(land, drainage, x, y);
            else
                land.values[field_index(land, x, y)] = 0;
        }

    float spacing = (float)WORLD_SIZE / (float)land.size;
    for (int i = follow_streams(drainage, cells) - 1; i >= 0; i--) {
        int cell = drainage->order[i];
        float flow = drainage->area[cell] * (spacing * spacing / STREAM_AREA);
        float rise = uplift.values[cell] * drainage->run[cell] * spacing / sqrtf(1 + flow);
        land.values[cell] =
            lerp(land.values[cell], land.values[drainage->outlet[cell]] + rise, SETTLING);
    }
}
