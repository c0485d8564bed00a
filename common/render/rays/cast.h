/* Finds what packets meet first: the water, then the blocks, then the spheres, each search bounded
 * by the one before. For tracer_kernel.c. */
#pragma once

#include "common/render/rays/beam.h"

/* A ray along an axis leans by this much, so that nothing is divided by zero. */
constexpr float LEAST_LEAN = 1e-18f;

/* A packet on its way through the grid. Each lane sees the grid mirrored so that it travels toward
 * +x, +y and +z. Its cell only ever grows, in whole numbers, so rounding cannot trap it. */
typedef struct {
    Vectors origin, direction, inverse, cell;
    Floats far, tallness; /* of an empty box, over its width */
    Ints mirror;          /* turns a mirrored cell's index into the true one, in the ray's octant */
    Ints index, live, previous, found;
} Walk;

/* For slab tests: the way to a plane is plane * inverse + offset. */
typedef struct {
    Vectors inverse, offset;
} Slopes;

LANES_INLINE void walk_locate(Walk *walk, Floats side)
{
    const Floats *cell = walk->cell.axis;
    walk->index =
        ints_from_floats(floats_mul_add(floats_mul_add(cell[2], side, cell[1]), side, cell[0])) ^
        walk->mirror;
}

LANES_INLINE void walk_start(Walk *walk, Slopes *slopes, const Packet *packet, const Grid *grid)
{
    int sizes[3] = {grid->side, grid->side, grid->height}, stride = 1;
    int volume = grid->side * grid->side * grid->height;
    Floats near = packet->near, far = packet->far;
    Ints mirror = {};
    for (int axis = 0; axis < 3; stride *= sizes[axis++]) {
        Floats from = packet->origin.axis[axis], way = packet->direction.axis[axis];
        Ints back = way < 0;
        Floats origin = floats_select(back, (float)sizes[axis] - from, from);
        Floats direction = lanes_at_least(lanes_abs(way), LEAST_LEAN), inverse = 1 / direction;
        near = floats_max(near, -origin * inverse);
        far = floats_min(far, ((float)sizes[axis] - origin) * inverse);
        mirror |= back & ((sizes[axis] - 1) * stride | volume << axis);
        walk->origin.axis[axis] = origin;
        walk->direction.axis[axis] = direction;
        walk->inverse.axis[axis] = inverse;
        slopes->inverse.axis[axis] = (Floats)((Ints)inverse | (back & INT32_MIN));
        slopes->offset.axis[axis] = -from * slopes->inverse.axis[axis];
    }
    for (int axis = 0; axis < 3; axis++)
        walk->cell.axis[axis] = floats_whole(
            lanes_clamp(floats_mul_add(walk->direction.axis[axis], near, walk->origin.axis[axis]),
                        0, (float)sizes[axis] - 1));
    walk->far = far;
    walk->tallness = floats_select(packet->direction.axis[2] < 0, floats_all(1.0f / GRID_FLATNESS),
                                   floats_all(GRID_SIDE_MAX));
    walk->mirror = mirror;
    walk->live = near < far;
    walk->previous = packet->medium;
    walk->found = ints_all(BLOCK_AIR);
    walk_locate(walk, floats_all((float)grid->side));
}

/* Stops at a block, or else strides to the far side of the empty box that starts at this cell. */
LANES_INLINE bool walk_step(Walk *walk, const uint8_t *cells, Floats side, Floats height)
{
    Ints cell = lanes_load_from(cells, &walk->index) & 255, solid = cell >= BLOCK_FIRST;
    Ints stop = solid & (cell != walk->previous) & walk->live;
    walk->found |= stop & cell;
    walk->previous = cell;

    Floats reach = floats_from_ints(cell & ~solid), wide = lanes_at_least(reach, 1);
    Floats tall = lanes_at_least(floats_whole(reach * walk->tallness), 1);
    Floats *at = walk->cell.axis, ways[3];
    Floats walls[3] = {floats_min(at[0] + wide, side), floats_min(at[1] + wide, side),
                       floats_min(at[2] + tall, height)};
    for (int axis = 0; axis < 3; axis++)
        ways[axis] = (walls[axis] - walk->origin.axis[axis]) * walk->inverse.axis[axis];
    Floats way = floats_min(floats_min(ways[0], ways[1]), ways[2]);
    Ints live = walk->live & ~stop & (way < walk->far);
    for (int axis = 0; axis < 3; axis++) {
        Floats reached = floats_mul_add(walk->direction.axis[axis], way, walk->origin.axis[axis]);
        Floats next = floats_max(floats_whole(floats_min(reached, walls[axis] - 1)),
                                 floats_where(ways[axis] == way, walls[axis]));
        at[axis] = floats_max(at[axis], floats_where(live, next));
    }
    walk->live = live;
    walk_locate(walk, side);
    return lanes_any(live);
}

/* The face that a ray met is the last of its cell's three near faces that it crossed. */
LANES_INLINE void walk_finish(const Walk *walk, Packet *packet)
{
    Floats ways[3];
    for (int axis = 0; axis < 3; axis++)
        ways[axis] = (walk->cell.axis[axis] - walk->origin.axis[axis]) * walk->inverse.axis[axis];
    Floats way = floats_max(floats_max(ways[0], ways[1]), ways[2]);
    Ints face = ints_select(way == ways[2], ints_all(MET_Z), (way == ways[1]) & MET_Y);
    Ints hit = walk->found != BLOCK_AIR;
    packet->met = ints_select(hit, face, packet->met);
    packet->far = floats_select(hit, floats_max(way, packet->near), packet->far);
    packet->block = walk->found;
}

LANES_INLINE void meet_water(Packet *packet, float level)
{
    Floats sink = -packet->direction.axis[2];
    Floats way = (packet->origin.axis[2] - level) / lanes_at_least(sink, LEAST_LEAN);
    Ints hit = (sink > 0) & (way >= 0) & (way < packet->far);
    packet->met = ints_select(hit, ints_all(MET_WATER), ints_all(MET_NOTHING));
    packet->far = floats_select(hit, way, packet->far);
    packet->sphere = ints_all(0);
}

LANES_INLINE bool crosses(const Packet *packet, const Slopes *slopes, const Bounds *bounds)
{
    Floats near = packet->near, far = packet->far;
    for (int axis = 0; axis < 3; axis++) {
        Floats inverse = slopes->inverse.axis[axis], offset = slopes->offset.axis[axis];
        Floats low = floats_mul_add(floats_all(bounds->low[axis]), inverse, offset);
        Floats high = floats_mul_add(floats_all(bounds->high[axis]), inverse, offset);
        near = floats_max(near, floats_min(low, high));
        far = floats_min(far, floats_max(low, high));
    }
    return lanes_any(near <= far);
}

/* From inside, a sphere is not seen. */
LANES_INLINE void meet_sphere(Packet *packet, const RayView *view, int number)
{
    const float *sphere = view->spheres[number];
    Vectors to_center = vectors_toward(packet->origin, sphere);
    Floats closest = vectors_dot(to_center, packet->direction);
    Vectors aside = vectors_along(to_center, packet->direction, -closest);
    Floats inside = sphere[3] * sphere[3] - vectors_dot(aside, aside);
    if (!lanes_any(inside > 0)) return;
    Floats way = closest - lanes_sqrt(lanes_at_least(inside, 0));
    Ints hit = (inside > 0) & (way >= packet->near) & (way < packet->far);
    packet->far = floats_select(hit, way, packet->far);
    packet->met = ints_select(hit, ints_all(MET_SPHERE), packet->met);
    packet->block = ints_select(hit, ints_all(view->world->spheres[number].block), packet->block);
    packet->sphere = ints_select(hit, ints_all(number), packet->sphere);
}

/* Walks the tree of bounds depth first. Each level has a list of the packets that got that far. */
static void meet_spheres(const RayView *view, Packet *packets, const Slopes *slopes, int count)
{
    enum { LEVELS = __builtin_ctz(SPHERE_LEAVES) + 1 };
    int32_t marks[2 * SPHERE_LEAVES];
    Beam beam = beam_around(packets, count);
    beam_mark(&beam, view, marks);
    int lists[LEVELS + 1][WAVE], lengths[LEVELS + 1] = {count}, level = 0;
    for (int i = 0; i < count; i++) lists[0][i] = i;
    for (int node = 1; level >= 0;) {
        const Bounds bounds = view->bounds[node];
        int *passed = lists[level + 1], length = 0;
        if (node < SPHERE_LEAVES && !marks[2 * node] != !marks[2 * node + 1]) {
            /* Its one marked child is the tighter test. */
            memcpy(passed, lists[level], sizeof *lists);
            length = lengths[level];
        } else if (marks[node]) {
            for (int i = 0; i < lengths[level]; i++) {
                int packet = passed[length] = lists[level][i];
                length += crosses(&packets[packet], &slopes[packet], &bounds);
            }
        }
        if (length && node < SPHERE_LEAVES) {
            lengths[++level] = length;
            node *= 2;
            continue;
        }
        for (int member = 0; length && member < SPHERES_PER_LEAF; member++)
            for (int i = 0; i < length && marks[node] >> member & 1; i++)
                meet_sphere(&packets[passed[i]], view,
                            (node - SPHERE_LEAVES) * SPHERES_PER_LEAF + member);
        for (; node % 2; node /= 2) level--;
        node++;
    }
}

/* At most a wave. */
[[gnu::noinline]] static void cast(const RayView *view, Packet *packets, int count)
{
    if (!count) return;
    const Grid *grid = &view->world->grid;
    Walk walks[WAVE], *walking[WAVE];
    Slopes slopes[WAVE];
    int left = 0;
    for (int i = 0; i < count; i++) {
        meet_water(&packets[i], view->world->water_level);
        walk_start(&walks[i], &slopes[i], &packets[i], grid);
        walking[left] = &walks[i];
        left += lanes_any(walks[i].live);
    }
    const uint8_t *cells = grid->cells;
    Floats side = floats_all((float)grid->side), height = floats_all((float)grid->height);
    while (left) {
        int before = left;
        left = 0;
        for (int i = 0; i < before; i++) {
            Walk *walk = walking[left] = walking[i];
            left += walk_step(walk, cells, side, height);
        }
    }
    for (int i = 0; i < count; i++) walk_finish(&walks[i], &packets[i]);
    meet_spheres(view, packets, slopes, count);
}
