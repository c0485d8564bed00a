#include "tests/bench/yardstick.h"

#include <math.h>

#include "tests/bench/peer.h"

enum { COLS = 120, ROWS = 40, FRAMES = 12, ROUNDS = 3 };

double yardstick_seconds(void)
{
    Clip clip = clip_flight(COLS, ROWS, 1, FRAMES);
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        Stream stream = peer_encode(&clip, COLORS_TRUE);
        least = fmin(least, stream.microseconds / 1e6);
        stream_free(&stream);
    }
    clip_free(&clip);
    return least;
}
