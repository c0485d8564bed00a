/* A layer that moves by an odd number of pixels is half a cell out in every second frame, however
 * the terminal moves it. Strong edges must be redrawn each time. Faint ones are better drawn once,
 * half way between their two places, and then carried along. */
#include "common/base/numbers.h"
#include "common/term/encoder/likeness.h"
#include "common/term/encoder/motion.h"

/* An edge is faint if the square of its contrast is worth fewer bytes than this. A cell whose error
 * is worth more than the second is about to be redrawn, and says nothing of the lean. */
constexpr float FAINT_BYTES = 15;
constexpr float REDRAWN_BYTES = 15;

SPECIALIZED Ints softened(Ints pixels, Ints neighbours, float worth)
{
    Floats contrast = tints_square(tints_subtract(tints_unpack(pixels), tints_unpack(neighbours)));
    Ints faint = (contrast * worth < FAINT_BYTES) & (((pixels | neighbours) & COLOR_VITAL) == 0);
    Ints mean = (pixels & neighbours) + ((pixels ^ neighbours) >> 1 & 0x7F7F7F);
    return ints_select(faint, mean, pixels);
}

/* How much nearer to what is shown the cells come by leaning. */
static int gain_of_lean(const Likenesses *all, const Color *sharp, Span span, int lean)
{
    const Model *model = all->frame->model;
    Ints gain = {};
    for (int col = span.first; col < span.end; col += LANES) {
        Ints pixels[CELL_DOTS], neighbours[CELL_DOTS];
        load_cells(pixels, sharp, model->cols, col, span.row);
        load_cells(neighbours, sharp - lean, model->cols, col, span.row);
        Ints shown = *(Ints *)(all->shown + span.row * model->stride + col);
        Ints before = likeness_distance(likeness_of(pixels), shown);
        UNROLLED for (int i = 0; i < CELL_DOTS; i++) pixels[i] =
            softened(pixels[i], neighbours[i], all->worth);
        Ints stays =
            (shown != 0) & (floats_from_ints(before) * all->worth * ERROR_OF_STEP < REDRAWN_BYTES);
        gain += (lanes_index() + col < span.end) & stays &
                (before - likeness_distance(likeness_of(pixels), shown));
    }
    return sum_of_lanes(gain);
}

int KERNEL(encoder_find_lean)(const Likenesses *all, const Color *sharp, Span span)
{
    int left = gain_of_lean(all, sharp, span, -1), right = gain_of_lean(all, sharp, span, 1);
    return MAX(left, right) <= 0 ? 0 : left > right ? -1 : 1;
}

void KERNEL(encoder_soften)(const Likenesses *all, const Color *sharp, Span span, int lean)
{
    int width = all->frame->model->cols * CELL_WIDTH, end = span.end * CELL_WIDTH;
    for (int y = span.row * CELL_HEIGHT; y < (span.row + 1) * CELL_HEIGHT; y++)
        for (int x = span.first * CELL_WIDTH; x < end; x += LANES) {
            const Color *from = sharp + y * width + x;
            Ints soft = softened(*(const Ints *)from, *(const Ints *)(from - lean), all->worth);
            Ints *to = (Ints *)(all->frame->restated + y * width + x);
            *to = ints_select(lanes_index() + x < end, soft, *to);
        }
}
