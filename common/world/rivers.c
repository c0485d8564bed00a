/* Rivers: finds where the most water runs, and cuts a bed there that only ever falls. */
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/segment.h"
#include "common/world/generate.h"

enum {
    BLOCK = WORLD_SIZE / BROAD_SIZE, /* units along a side of the cells that are drained */
    RIVER_AREA = 150,                /* cells of catchment that make a stream a river */
    SOURCE_AREA = 12,
    POINTS_MIN = 7,
    SMOOTHING_PASSES = 2,
    NONE = -1,
};

constexpr float SHOAL_DEPTH = 0.5f; /* a river runs on through water that is shallower than this */
constexpr float LOWEST_LEVEL = 0.15f;
constexpr float DEEPEST_CUT = 2.2f; /* a river that meets a higher sill ends in a lake */
constexpr float LAKE_RADIUS = 5.5f;
constexpr float BANK_WIDTH = 3.5f;

/* The land in blocks, as water sees it. Cells are indexes of `floor`'s values. */
typedef struct {
    Field land, floor;
    const Drainage *drainage;
    Catchments *catchments;
    Features *features;
} Basins;

/* Water crosses each block at its lowest. `dryness` is at most 0 in the sea and the lakes. */
static void survey_blocks(const Basins *basins, Field dryness)
{
    for (int y = 0; y < BROAD_SIZE; y++)
        for (int x = 0; x < BROAD_SIZE; x++) {
            const float *block =
                &basins->land.values[field_index(basins->land, x * BLOCK, y * BLOCK)];
            float lowest = INFINITY, sum = 0;
            for (int row = 0; row < BLOCK; row++, block += WORLD_SIZE + 1)
                for (int i = 0; i < BLOCK; i++) {
                    lowest = MIN(lowest, block[i]);
                    sum += block[i];
                }
            int cell = field_index(basins->floor, x, y);
            basins->floor.values[cell] = lowest;
            dryness.values[cell] = sum / (BLOCK * BLOCK) + SHOAL_DEPTH;
            basins->catchments->feeder[cell] = basins->catchments->point[cell] = NONE;
            basins->catchments->is_sea[cell] = dryness.values[cell] <= 0;
        }
}

static RiverPoint point_in(const Basins *basins, int cell)
{
    int left = cell % (BROAD_SIZE + 1) * BLOCK, top = cell / (BROAD_SIZE + 1) * BLOCK;
    RiverPoint point = {.level = INFINITY, .next = RIVER_END};
    for (int y = top; y < top + BLOCK; y++)
        for (int x = left; x < left + BLOCK; x++) {
            float height = basins->land.values[field_index(basins->land, x, y)];
            if (height >= point.level) continue;
            point.level = height;
            point.x = (float)x + 0.5f;
            point.y = (float)y + 0.5f;
        }
    point.level = MAX(point.level, LOWEST_LEVEL);
    point.radius = MIN(0.5f + sqrtf(basins->drainage->area[cell]) * 0.05f, 2.3f);
    return point;
}

static void smooth(RiverPoint *points, int count)
{
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++)
        for (RiverPoint *at = points + 1; at < points + count - 1; at++) {
            at->x = world_wrap(at->x +
                               (world_offset(at->x, at[-1].x) + world_offset(at->x, at[1].x)) / 4);
            at->y = world_wrap(at->y +
                               (world_offset(at->y, at[-1].y) + world_offset(at->y, at[1].y)) / 4);
        }
}

/* Follows the water to the sea, a lake or an earlier river. Returns the count of its points, or 0
 * if there is no room for them. */
static int follow(const Basins *basins, int source, RiverPoint *points, int room)
{
    int lowest = 0;
    for (int count = 0, cell = source; count < room; cell = basins->drainage->outlet[cell]) {
        int joined = basins->catchments->point[cell];
        if (joined != NONE) {
            if (count > 0) points[count - 1].next = joined;
            for (int i = 0; i < count; i++)
                points[i].level =
                    MAX(points[i].level, basins->features->river_points[joined].level);
            return count;
        }
        RiverPoint *point = &points[count];
        *point = point_in(basins, cell);
        if (point->level <= points[lowest].level) lowest = count;
        if (point->level > points[lowest].level + DEEPEST_CUT) {
            points[lowest].radius = LAKE_RADIUS;
            return lowest + 1;
        }
        point->level = points[lowest].level;
        count++;
        if (basins->catchments->is_sea[cell]) return count;
    }
    return 0;
}

/* Adds the river that is the main stream above `cell`, if that rises on high ground. */
static void add_river(const Basins *basins, int cell)
{
    const int32_t *feeder = basins->catchments->feeder;
    const float *floor = basins->floor.values;
    while (feeder[cell] != NONE &&
           (basins->drainage->area[cell] > SOURCE_AREA || floor[cell] < RIVER_SOURCE_HEIGHT))
        cell = feeder[cell];
    if (floor[cell] < RIVER_SOURCE_HEIGHT) return;

    Features *features = basins->features;
    int first = features->river_point_count;
    RiverPoint *points = &features->river_points[first];
    int count = follow(basins, cell, points, RIVER_POINTS_MAX - first);
    if (count < POINTS_MIN) return;
    smooth(points, count);
    points[0].is_source = true;
    for (int i = 0; i < count; i++) {
        basins->catchments->point[cell] = first + i;
        if (i == count - 1) break;
        points[i].next = first + i + 1;
        cell = basins->drainage->outlet[cell];
    }
    features->river_point_count += count;
}

/* Notes, in the cells to which this stretch is the nearest water so far, how near and how high. */
static void mark_stretch(Marks *marks, Field levels, const RiverPoint *from, const RiverPoint *to)
{
    float east = world_offset(from->x, to->x), north = world_offset(from->y, to->y);
    Segment segment = segment_toward(east, north);
    float reach = from->radius + BANK_WIDTH;
    float start_x = from->x + WORLD_SIZE - 0.5f, start_y = from->y + WORLD_SIZE - 0.5f;
    int left = (int)(start_x + MIN(east, 0) - reach), right = (int)(start_x + MAX(east, 0) + reach);
    for (int y = (int)(start_y + MIN(north, 0) - reach);
         y <= (int)(start_y + MAX(north, 0) + reach); y++)
        for (int x = left; x <= right; x++) {
            Approach nearest = segment_approach(segment, (float)x - start_x, (float)y - start_y);
            int wetness =
                (int)(SHORE_MARK + (from->radius - nearest.distance) * (SHORE_MARK / BANK_WIDTH));
            uint8_t *mark = &marks->river[y % WORLD_SIZE][x % WORLD_SIZE];
            if (wetness <= *mark) continue;
            *mark = (uint8_t)MIN(wetness, UINT8_MAX);
            levels.values[field_index(levels, x, y)] = lerp(from->level, to->level, nearest.share);
        }
}

static void cut_beds(const Features *features, Workshop *workshop)
{
    Field levels = {WORLD_SIZE, workshop->fine[1]};
    const RiverPoint *points = features->river_points;
    for (const RiverPoint *at = points; at < points + features->river_point_count; at++)
        mark_stretch(&workshop->marks, levels, at, at->next == RIVER_END ? at : &points[at->next]);
    for (int y = 0; y < WORLD_SIZE; y++)
        for (int x = 0; x < WORLD_SIZE; x++) {
            int wetness = workshop->marks.river[y][x];
            if (!wetness) continue;
            int cell = field_index(levels, x, y);
            float *height = &workshop->fine[0][cell];
            if (*height > 0)
                *height = lerp(*height, levels.values[cell],
                               smoothstep(0, SHORE_MARK * 0.85f, (float)wetness));
        }
}

void run_rivers(Features *features, Workshop *workshop)
{
    Catchments *catchments = &workshop->catchments;
    Drainage *drainage = &catchments->drainage;
    Basins basins = {.land = {WORLD_SIZE, workshop->fine[0]},
                     .floor = {BROAD_SIZE, workshop->broad[0]},
                     .drainage = drainage,
                     .catchments = catchments,
                     .features = features};
    Field dryness = {BROAD_SIZE, workshop->broad[1]};
    survey_blocks(&basins, dryness);
    int count = erosion_drain(basins.floor, dryness, drainage);
    for (int i = 0; i < count; i++) {
        int cell = drainage->order[i];
        int32_t *feeder = &catchments->feeder[drainage->outlet[cell]];
        if (*feeder == NONE || drainage->area[cell] > drainage->area[*feeder]) *feeder = cell;
    }
    /* From the sea up, so that a river is there before its tributaries. */
    for (int i = 0; i < count; i++) {
        int cell = drainage->order[i], outlet = drainage->outlet[cell];
        if (drainage->area[cell] >= RIVER_AREA &&
            (catchments->is_sea[outlet] || catchments->feeder[outlet] != cell))
            add_river(&basins, cell);
    }
    memset(&workshop->marks, 0, sizeof workshop->marks);
    cut_beds(features, workshop);
}
