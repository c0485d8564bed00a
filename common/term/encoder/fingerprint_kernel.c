/* Hashes each cell's pixels, and finds by those hashes how far a row has moved. */
#include "common/term/encoder/frame.h"
#include "common/term/encoder/rows.h"

/* Fewer cells than this cannot pay for a move. */
enum { LEAST_CELLS_MOVED = 3 };

SPECIALIZED Ints fingerprint(const Ints pixels[CELL_DOTS])
{
    static const uint32_t FACTORS[CELL_DOTS] = {0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35, 0x27D4EB2F,
                                                0x165667B1, 0xD3A2646D, 0xFD7046C5, 0xB55A4F09};
    Words hash = {0}, flags = {0};
    UNROLLED for (int i = 0; i < CELL_DOTS; i++)
    {
        Words pixel = (Words)pixels[i];
        hash += (pixel ^ pixel >> 15) * FACTORS[i];
        flags |= pixel;
    }
    return (Ints)(hash >> HISTORY_HASH_SHIFT << HISTORY_HASH_SHIFT) |
           (((flags & COLOR_VITAL) != 0) & HISTORY_VITAL);
}

void KERNEL(encoder_fingerprint)(Frame *frame)
{
    const Model *model = frame->model;
    for (int row = 0; row < model->rows; row++)
        for (int col = 0; col < model->cols; col += LANES) {
            Ints pixels[CELL_DOTS];
            load_cells(pixels, frame->pixels, model->cols, col, row);
            *(Ints *)(frame->fingerprints + row * model->stride + col) = fingerprint(pixels);
        }
}

SPECIALIZED Ints hashes_at(const uint32_t *words)
{
    return *(const Ints *)words >> HISTORY_HASH_SHIFT;
}

SPECIALIZED int sum_of_lanes(Ints values)
{
    int sum = 0;
    UNROLLED for (int lane = 0; lane < LANES; lane++) sum += values[lane];
    return sum;
}

int KERNEL(encoder_find_motion)(const Frame *frame, int row)
{
    const Model *model = frame->model;
    const uint32_t *now = frame->fingerprints + row * model->stride;
    const uint32_t *past = model->history + row * model->stride;

    /* A cell votes for each distance that would bring it its pixels. Only the first of a run of
     * like cells does, since a flat area would vote for any distance. */
    Ints votes[2 * MOTION_MAX + 1] = {0}, voters = {0};
    for (int col = 0; col < model->cols; col += LANES) {
        Ints wanted = hashes_at(now + col), cols = lanes_index() + col;
        Ints voting = (wanted != hashes_at(past + col)) & (wanted != hashes_at(now + col - 1)) &
                      (cols < model->cols) & (cols > 0);
        if (!lanes_any(voting)) continue;
        voters -= voting;
        for (int cells = -MOTION_MAX; cells <= MOTION_MAX; cells++)
            votes[cells + MOTION_MAX] -= voting & (wanted == hashes_at(past + col - cells));
    }
    if (sum_of_lanes(voters) < LEAST_CELLS_MOVED) return 0;

    int best = 0, most = LEAST_CELLS_MOVED - 1;
    for (int distance = 1; distance <= MOTION_MAX; distance++)
        for (int cells = -distance; cells <= distance; cells += 2 * distance) {
            int count = sum_of_lanes(votes[cells + MOTION_MAX]);
            if (count > most) most = count, best = cells;
        }
    return best;
}
