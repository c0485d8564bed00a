/* Hashes each cell's pixels. */
#include "common/term/encoder/frame.h"
#include "common/term/encoder/rows.h"

typedef struct {
    Words hash, flags;
} Columns;

/* Of LANES columns of pixels, one cell high. */
SPECIALIZED Columns hash_columns(const Color *top, int width)
{
    static const uint32_t FACTORS[CELL_HEIGHT] = {0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35, 0x27D4EB2F};
    Columns columns = {};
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

void KERNEL(encoder_fingerprint)(const Frame *frame, int row)
{
    int cols = frame->model->cols;
    const Color *pixels = cell_corner(frame->pixels, cols, 0, row);
    uint32_t *fingerprints = frame->fingerprints + row * frame->model->stride;
    for (int col = 0; col < cols; col += LANES)
        *(Ints *)(fingerprints + col) = fingerprint(pixels + col * CELL_WIDTH, cols * CELL_WIDTH);
    /* The next row's first cell is compared with the last of these. */
    for (int col = cols; col < frame->model->stride; col++) fingerprints[col] = 0;
}
