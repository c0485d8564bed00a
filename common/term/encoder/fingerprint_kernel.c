/* Hashes each cell's pixels, and finds by those hashes how far a row has moved. */
#include "common/term/encoder/frame.h"
#include "common/term/encoder/rows.h"

/* Fewer cells than this cannot pay for a move. */
enum { LEAST_CELLS_MOVED = 3 };

typedef struct {
    Words hash, flags;
} Columns;

/* Of LANES columns of pixels, one cell high. */
SPECIALIZED Columns hash_columns(const Color *top, int width)
{
    static const uint32_t FACTORS[CELL_HEIGHT] = {0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35, 0x27D4EB2F};
    Columns columns = {0};
    UNROLLED for (int y = 0; y < CELL_HEIGHT; y++)
    {
        Words pixel = *(const Words *)(top + y * width);
        columns.hash += (pixel ^ pixel >> 15) * FACTORS[y];
        columns.flags |= pixel;
    }
    return columns;
}

/* The lowest bit of a column's hash makes way for its vital flag. */
SPECIALIZED Ints column_words(const Color *top, int width)
{
    Columns columns = hash_columns(top, width);
    return (Ints)((columns.hash & ~1u) | (columns.flags / COLOR_VITAL & 1));
}

SPECIALIZED Ints fingerprint(const Color *corner, int width)
{
    const uint32_t RIGHT_FACTOR = 0xD3A2646D;
    Ints low = column_words(corner, width), high = column_words(corner + LANES, width);
    Words left = (Words)every_second(low, high, 0), right = (Words)every_second(low, high, 1);
    Words hash = left + right * RIGHT_FACTOR;
    return (Ints)(hash >> HISTORY_HASH_SHIFT << HISTORY_HASH_SHIFT |
                  ((left | right) & 1) * HISTORY_VITAL);
}

void KERNEL(encoder_fingerprint)(Frame *frame)
{
    const Model model = *frame->model;
    for (int row = 0; row < model.rows; row++) {
        const Color *pixels = cell_corner(frame->pixels, model.cols, 0, row);
        uint32_t *fingerprints = frame->fingerprints + row * model.stride;
        for (int col = 0; col < model.cols; col += LANES)
            *(Ints *)(fingerprints + col) =
                fingerprint(pixels + col * CELL_WIDTH, model.cols * CELL_WIDTH);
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
