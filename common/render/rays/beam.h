/* A beam holds all the rays of a wave: each starts in one box, and its direction lies in another.
 * One test of it spares every packet the spheres that none of them can meet. For tracer_kernel.c.
 */
#pragma once

#include "common/base/numbers.h"
#include "common/render/rays/packet.h"

constexpr float BEAM_MARGIN = 0.01f; /* blocks, for rounding */
constexpr float BEAM_LEAST_LEAN = 1e-6f;

/* The lowest values, then the highest ones negated, so that each side is a minimum. */
typedef struct {
    float origin[2][3], direction[2][3];
    float far;
} Beam;

LANES_INLINE float least_of(Floats values)
{
    float least = values[0];
    for (int lane = 1; lane < LANES; lane++) least = MIN(least, values[lane]);
    return least;
}

/* Idle lanes are left out. */
LANES_INLINE Beam beam_around(const Packet *packets, int count)
{
    Floats none = floats_all(RAYS_HORIZON * RAYS_HORIZON), far = {};
    Beam beam;
    for (int i = 0; i < count; i++) far = floats_max(far, packets[i].far);
    beam.far = -least_of(-far);
    for (int axis = 0; axis < 3; axis++) {
        Floats origins[2] = {none, none}, directions[2] = {none, none};
        for (const Packet *packet = packets; packet < packets + count; packet++) {
            Ints live = packet->far >= 0;
            Floats origin = packet->origin.axis[axis], way = packet->direction.axis[axis];
            for (int side = 0; side < 2; side++, origin = -origin, way = -way) {
                origins[side] = floats_min(origins[side], floats_select(live, origin, none));
                directions[side] = floats_min(directions[side], floats_select(live, way, none));
            }
        }
        for (int side = 0; side < 2; side++) {
            beam.origin[side][axis] = least_of(origins[side]) - BEAM_MARGIN;
            beam.direction[side][axis] = least_of(directions[side]);
        }
    }
    return beam;
}

/* For each node of the tree of bounds, whether the beam may touch a sphere below it. A leaf has a
 * bit for each of its spheres. */
LANES_INLINE void beam_mark(const Beam *beam, const RayView *view, int32_t marks[2 * SPHERE_LEAVES])
{
    float per_way[2][3];
    for (int side = 0; side < 2; side++)
        for (int axis = 0; axis < 3; axis++) {
            float way = beam->direction[side][axis];
            per_way[side][axis] = 1 / (way > BEAM_LEAST_LEAN ? way : MIN(way, -BEAM_LEAST_LEAN));
        }
    for (int leaf = 0; leaf < SPHERE_LEAVES; leaf += LANES) {
        Ints bits = {};
        for (int member = 0; member < SPHERES_PER_LEAF; member++) {
            Floats near = {}, far = floats_all(beam->far);
            for (int side = 0; side < 2; side++)
                for (int axis = 0; axis < 3; axis++) {
                    Floats limit = *(const Floats *)&view->reaches[member][side][axis][leaf];
                    Floats way = (limit - beam->origin[side][axis]) * per_way[side][axis];
                    if (per_way[side][axis] > 0)
                        far = floats_min(far, way);
                    else
                        near = floats_max(near, way);
                }
            bits |= (near <= far) & 1 << member;
        }
        *(Ints *)&marks[SPHERE_LEAVES + leaf] = bits;
    }
    for (int node = SPHERE_LEAVES - 1; node; node--)
        marks[node] = marks[2 * node] | marks[2 * node + 1];
}
