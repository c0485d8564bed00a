#include "common/term/encoder/route.h"

#include "common/base/numbers.h"

/* Above the first, pens are so rough that a whole row shares them anyway. Above the second that
 * holds even for flat art, and a tour would jump about for pens that are never set. */
constexpr float WEAVING_PRICE_MAX = 1500;
constexpr float TOURING_PRICE_MAX = 30000;

/* Whether the very same colours come up again and again in a sample of the shortlist. */
static bool is_flat(const Frame *frame)
{
    enum { SAMPLE = 32, LEAST_REPEATS = SAMPLE / 4 };
    Color colors[SAMPLE];
    int count = MIN(frame->shortlist_count, SAMPLE), repeats = 0;
    for (int i = 0; i < count; i++) {
        Place place = frame->shortlist[i * frame->shortlist_count / count];
        colors[i] = *cell_corner(frame->pixels, frame->model->cols, place.col, place.row);
        bool seen = false;
        for (int j = 0; j < i; j++) seen |= colors[j] == colors[i];
        repeats += seen;
    }
    return repeats * SAMPLE >= LEAST_REPEATS * count;
}

Route route_shortlist(Frame *frame, float price, Savers savers, Isa isa)
{
    /* With few colours, or without the short steps between rows, a pen is cheaper than a detour. */
    bool roams = frame->effort > EFFORT_LOW && savers.shift && frame->look.colors > COLORS_16 &&
                 price < TOURING_PRICE_MAX;
    bool weaves = roams && frame->effort == EFFORT_HIGH && price < WEAVING_PRICE_MAX;
    if (!weaves || frame->route != ROUTE_WEAVE) frame->route = ROUTE_ROWS;
    KERNEL_SELECT(encoder_shortlist, isa)(frame, price);
    if (!roams) return ROUTE_ROWS;
    if (!is_flat(frame)) return ROUTE_WEAVE;
    if (frame->route == ROUTE_ROWS) {
        frame->route = ROUTE_TOUR;
        KERNEL_SELECT(encoder_tour, isa)(frame);
    }
    return ROUTE_TOUR;
}
