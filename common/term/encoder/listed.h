/* For kernels: loading any LANES cells of the shortlist, and what moves and pens cost. */
#pragma once

#include "common/term/encoder/frame.h"
#include "common/term/encoder/patch.h"

typedef struct {
    float one, both;
} PenBytes;
static const PenBytes PEN_BYTES[COLORS_COUNT] = {[COLORS_NONE] = {1, 2},
                                                 [COLORS_16] = {5, 8},
                                                 [COLORS_256] = {10.5f, 19},
                                                 [COLORS_TRUE] = {17.5f, 33}};

typedef struct {
    Ints col, row;
    Floats shown_error, worth;
    Ints letter; /* in ASCII */
    Patch patch;
} Listed;

typedef struct {
    Ints col, row;
} Cursor;

/* Lanes whose `at` is past `count` get the last cell again, worth nothing. */
SPECIALIZED void listed_load(Listed *cell, const Frame *frame, const Place *places, int count,
                             Ints at, GlyphSet glyphs)
{
    int width = frame->model->cols * CELL_WIDTH;
    Ints real = at < count;
    Ints place =
        lanes_load(places, ints_select(real, at, ints_all(count - 1)) * (int)sizeof(Place));
    Ints col = place & UINT16_MAX, row = place >> 16, pixels[CELL_DOTS];
    Ints corner = row * (CELL_HEIGHT * width) + col * CELL_WIDTH;
    Ints offset = (row * frame->model->stride + col) * (int)sizeof(float);
    LANES_SPILL(corner);
    LANES_SPILL(offset);
    UNROLLED for (int y = 0; y < CELL_HEIGHT; y++)
    {
        LanePairs pair = lanes_load_pairs(frame->pixels + y * width, &corner);
        pixels[y * CELL_WIDTH] = pair.first;
        pixels[y * CELL_WIDTH + 1] = pair.second;
    }
    patch_unpack(&cell->patch, pixels, glyphs);
    cell->col = col;
    cell->row = row;
    cell->shown_error = (Floats)(real & lanes_load_from(frame->shown_error, &offset));
    cell->worth = (Floats)(real & lanes_load_from(frame->worth, &offset));
    if (glyphs == GLYPHS_ASCII) cell->letter = pixels[0] >> TAG_SHIFT;
}

SPECIALIZED Ints ints_min(Ints a, Ints b)
{
    return ints_select(a < b, a, b);
}

/* About what the writer spends to move the cursor so far, in bytes. */
SPECIALIZED Ints move_bytes(Ints across, Ints down)
{
    enum { CONTROL = 4, ABSOLUTE = 8 };
    Ints sideways = ints_select((Words)(across + 3) <= 3, -across,
                                CONTROL - ((Words)(across + 9) > 18) + (across == 1));
    Ints upright = ints_select((Words)down <= 3, down,
                               ints_select(down == -1, ints_all(2), ints_all(CONTROL)));
    return ints_min(sideways + upright, ints_all(ABSOLUTE));
}

SPECIALIZED Floats move_to(const Listed *cell, Cursor from)
{
    return floats_from_ints(move_bytes(cell->col - from.col, cell->row - from.row));
}

SPECIALIZED Cursor cursor_select(Ints mask, Cursor yes, Cursor no)
{
    return (Cursor){ints_select(mask, yes.col, no.col), ints_select(mask, yes.row, no.row)};
}
