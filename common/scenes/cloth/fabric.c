#include "common/scenes/cloth/fabric.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/scenes/scene.h"

constexpr float GRAVITY = 26;
constexpr float DRAG = 2.2f;           /* a second; it acts across the sheet only */
constexpr float DAMPING = 0.996f;      /* of the speed, each tick */
constexpr float FLOOR_FRICTION = 0.1f; /* of the speed, each tick */
/* No knot or hand moves farther in a tick, so no jerk can blow the sheet up. */
constexpr float STEP_MAX = 0.6f;
constexpr float TEAR_LENGTH = 2.2f;
constexpr float GRIP_RADIUS = 2.1f;
constexpr float BLADE_RADIUS = 0.55f;
constexpr float GATHER = 0.9f; /* pegs stand closer than their threads, which makes folds */
constexpr float GUSTS_REPEAT_SECONDS = 40 * (float)M_PI;
enum { PASSES = 2, NORMALS_EVERY_TICKS = 4, ROOM_DEPTH = 20 };

static Point toward(Point from, Point to)
{
    return (Point){to.x - from.x, to.y - from.y, to.z - from.z};
}

static Point moved(Point point, Point way, float share)
{
    return (Point){point.x + way.x * share, point.y + way.y * share, point.z + way.z * share};
}

static float dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Point at_most(Point way, float length)
{
    float square = dot(way, way);
    return square > length * length ? moved((Point){}, way, length / sqrtf(square)) : way;
}

void fabric_hang(Fabric *fabric)
{
    for (int i = 0; i < FABRIC_KNOTS; i++) {
        int col = i % FABRIC_COLS, row = i / FABRIC_COLS;
        float middle = (FABRIC_COLS - 1) / 2.0f;
        Point at = {FABRIC_LEFT + middle + (col - middle) * GATHER, FABRIC_TOP + row,
                    0.6f * sinf(col * (float)M_PI / PEG_EVERY_KNOTS)};
        fabric->knots[i] = (Knot){.at = at,
                                  .before = at,
                                  .normal = {.z = 1},
                                  .threads = {col + 1 < FABRIC_COLS, row + 1 < FABRIC_ROWS},
                                  .pegged = row == 0 && col % PEG_EVERY_KNOTS == 0};
    }
}

/* The way that the sheet runs through a knot. */
static Point tangent(const Fabric *fabric, int i, ThreadWay way)
{
    const Knot *knot = &fabric->knots[i];
    int step = fabric_next(0, way);
    Point from = i >= step && knot[-step].threads[way] ? knot[-step].at : knot->at;
    return toward(from, knot->threads[way] ? knot[step].at : knot->at);
}

static void find_normals(Fabric *fabric)
{
    for (int i = 0; i < FABRIC_KNOTS; i++) {
        Point u = tangent(fabric, i, THREAD_ACROSS), v = tangent(fabric, i, THREAD_DOWN);
        Point normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
        fabric->knots[i].normal = at_most(normal, 1);
    }
}

/* Gusts travel across the sheet. */
static Point wind_at(const Fabric *fabric, int col)
{
    float time = fabric->time, swell = 0.7f + 0.4f * sinf(0.55f * time);
    float ripple = sinf(2.3f * time - 0.33f * col);
    return (Point){fabric->wind * swell * 0.6f, 0, fabric->wind * (0.5f * swell + 0.55f * ripple)};
}

static void fall(Knot *knot, Point wind)
{
    Point step = toward(knot->before, knot->at);
    float push = dot(moved(wind, step, -TICKS_PER_SECOND), knot->normal) * DRAG;
    step = moved(step, knot->normal, push * TICK_SECONDS * TICK_SECONDS);
    step.y += GRAVITY * TICK_SECONDS * TICK_SECONDS;
    knot->before = knot->at;
    knot->at = moved(knot->at, at_most(step, STEP_MAX), DAMPING);
    if (knot->at.y > ROOM_HEIGHT) {
        knot->at = moved(knot->at, step, -FLOOR_FRICTION);
        knot->at.y = ROOM_HEIGHT;
    }
    knot->at.x = CLAMP(knot->at.x, -ROOM_WIDTH, 2 * ROOM_WIDTH);
    knot->at.z = CLAMP(knot->at.z, -ROOM_DEPTH, ROOM_DEPTH);
}

static void tighten(Knot *knot, ThreadWay way)
{
    if (!knot->threads[way]) return;
    Knot *next = knot + fabric_next(0, way);
    Point thread = toward(knot->at, next->at);
    float square = dot(thread, thread);
    if (square > TEAR_LENGTH * TEAR_LENGTH) knot->threads[way] = false;
    /* Close to (1 - 1 / length) / 2 near a length of 1, with no root, and never over a half. */
    float share = 0.5f - 1 / (square + 1);
    if (!(knot->pegged | knot->held)) knot->at = moved(knot->at, thread, share);
    if (!(next->pegged | next->held)) next->at = moved(next->at, thread, -share);
}

void fabric_step(Fabric *fabric)
{
    fabric->time = fmodf(fabric->time + TICK_SECONDS, GUSTS_REPEAT_SECONDS);
    if (fabric->ticks++ % NORMALS_EVERY_TICKS == 0) find_normals(fabric);
    Point reach = at_most(toward(fabric->hand, fabric->aim), STEP_MAX);
    fabric->hand = moved(fabric->hand, reach, 1);

    for (int col = 0; col < FABRIC_COLS; col++) {
        Point wind = wind_at(fabric, col);
        for (int i = col; i < FABRIC_KNOTS; i += FABRIC_COLS) {
            Knot *knot = &fabric->knots[i];
            if (knot->held)
                knot->before = knot->at, knot->at = moved(knot->at, reach, 1);
            else if (!knot->pegged)
                fall(knot, wind);
        }
    }
    /* In this order no thread waits for the one before it. */
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < FABRIC_KNOTS; i++) tighten(&fabric->knots[i], THREAD_DOWN);
        for (int first = 0; first < 2; first++)
            for (int i = first; i < FABRIC_KNOTS; i += 2) tighten(&fabric->knots[i], THREAD_ACROSS);
    }
}

void fabric_hold(Fabric *fabric, Point seen, bool hold)
{
    fabric->hand = fabric->aim = seen;
    for (Knot *knot = fabric->knots; knot < fabric->knots + FABRIC_KNOTS; knot++) {
        Point off = toward(seen, fabric_seen(knot->at));
        knot->held = hold && !knot->pegged && dot(off, off) < GRIP_RADIUS * GRIP_RADIUS;
    }
}

void fabric_cut(Fabric *fabric, Point from, Point to)
{
    Point line = toward(from, to);
    for (int i = 0; i < FABRIC_KNOTS; i++)
        for (ThreadWay way = 0; way < THREAD_WAYS; way++) {
            Knot *knot = &fabric->knots[i];
            if (!knot->threads[way]) continue;
            Point thread = toward(knot->at, fabric->knots[fabric_next(i, way)].at);
            Point off = toward(from, fabric_seen(moved(knot->at, thread, 0.5f)));
            float along = dot(off, line) / MAX(dot(line, line), 1e-6f);
            off = moved(off, line, -CLAMP(along, 0, 1));
            float radius = BLADE_RADIUS * MAX(sqrtf(dot(thread, thread)), 1);
            knot->threads[way] = dot(off, off) > radius * radius;
        }
}
