/* A sheet of knots joined by threads, moved by Verlet integration in three dimensions. The unit is
 * a thread's length, y points down, and z away. It steps by ticks and knows no screen, so neither
 * the frame rate nor the window's size can upset it. */
#pragma once

enum {
    ROOM_WIDTH = 44,
    ROOM_HEIGHT = 28, /* the floor is at its bottom */
    FABRIC_COLS = 29,
    FABRIC_ROWS = 18,
    FABRIC_KNOTS = FABRIC_COLS * FABRIC_ROWS,
    FABRIC_LEFT = 7,
    FABRIC_TOP = 3,
    PEG_EVERY_KNOTS = 4,
};

typedef struct {
    float x, y, z;
} Point;

typedef enum { THREAD_ACROSS, THREAD_DOWN, THREAD_WAYS } ThreadWay;

typedef struct {
    Point at, before;
    Point normal;              /* of the sheet here; about 1 long */
    bool threads[THREAD_WAYS]; /* to the next knot, unless cut or torn */
    bool pegged, held;
} Knot;

typedef struct {
    Knot knots[FABRIC_KNOTS]; /* row by row */
    float time;               /* seconds, for the gusts */
    float wind;               /* its mean speed */
    unsigned ticks;
    Point hand, aim; /* as seen. Held knots move with the hand, which makes for its aim */
} Fabric;

static inline int fabric_next(int knot, ThreadWay way)
{
    return knot + (way == THREAD_ACROSS ? 1 : FABRIC_COLS);
}

/* Where a point is seen: from a little above and to the right. */
static inline Point fabric_seen(Point point)
{
    return (Point){point.x + 0.3f * point.z, point.y - 0.1f * point.z, 0};
}

/* Hangs a whole sheet, and leaves the wind as it is. */
void fabric_hang(Fabric *fabric);
void fabric_step(Fabric *fabric);

/* Takes hold of the knots that are seen near a point, or lets go of all. */
void fabric_hold(Fabric *fabric, Point seen, bool hold);

/* Cuts the threads that are seen along a line. */
void fabric_cut(Fabric *fabric, Point from, Point to);
