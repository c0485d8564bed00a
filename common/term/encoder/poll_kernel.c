/* Finds motion by whole cells from the cells' hashes. */
#include "common/base/lanes.h"
#include "common/base/numbers.h"
#include "common/term/encoder/motion.h"

enum { SCROLL_MAX = 8, VOTERS = 24, LEAST_VOTES = 3 };

typedef int32_t Votes[2 * SCROLL_MAX + 1][2 * MOTION_MAX];

/* Votes for each cell around that had these pixels in the last frame. */
static void vote(Votes votes, const Frame *frame, int col, int row)
{
    const Model *model = frame->model;
    int32_t wanted = (int32_t)frame->fingerprints[row * model->stride + col];
    for (int y = MAX(row - SCROLL_MAX, 0); y <= MIN(row + SCROLL_MAX, model->rows - 1); y++)
        for (int x = 0; x < 2 * MOTION_MAX; x += LANES) {
            Ints past = *(Ints *)(model->history + y * model->stride + col - MOTION_MAX + x);
            *(Ints *)&votes[y - row + SCROLL_MAX][x] -= (past ^ wanted) >> HISTORY_HASH_SHIFT == 0;
        }
}

/* A tie goes to the row itself. */
static Offset count_votes(Votes votes)
{
    Offset best = {};
    int most = 2 * LEAST_VOTES - 1;
    for (int y = 0; y <= 2 * SCROLL_MAX; y++)
        for (int x = 0; x < 2 * MOTION_MAX; x++) {
            int score = 2 * votes[y][x] + (y == SCROLL_MAX);
            if (score > most) most = score, best = (Offset){MOTION_MAX - x, SCROLL_MAX - y};
        }
    return best;
}

Offset KERNEL(encoder_poll_motion)(const Frame *frame, unsigned turn)
{
    /* Steps of this prime spread the voters over the picture. */
    enum { STEP = 7919, TRIES = 16 * VOTERS };
    const Model *model = frame->model;
    int cells = model->stride * model->rows, step = STEP % cells, voters = 0;
    int index = (int)(turn * TRIES * STEP % (unsigned)cells);
    Votes votes = {};
    for (int i = 0; i < TRIES && voters < VOTERS; i++) {
        index += step - (index + step < cells ? 0 : cells);
        /* A cell like its neighbour would vote for many distances. */
        const uint32_t *now = frame->fingerprints + index;
        if (same_pixels(*now, model->history[index]) || *now == now[-1] ||
            index % model->stride >= model->cols)
            continue;
        vote(votes, frame, index % model->stride, index / model->stride);
        voters++;
    }
    return voters < LEAST_VOTES ? (Offset){} : count_votes(votes);
}
