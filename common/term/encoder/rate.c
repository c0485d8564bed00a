#include "common/term/encoder/rate.h"

#include <math.h>

#include "common/base/numbers.h"

/* In budgets: what may be saved up, what is aimed at, what may be borrowed, and the debt past
 * which the rest is forgiven, lest a sudden fall in the budget freeze the picture. */
constexpr float SAVINGS_MAX = 1;
constexpr float SAVINGS_AIM = 0.15f;
constexpr float LOAN_MAX = 1.5f;
constexpr float DEBT_MAX = 30;
/* A frame takes at most this many budgets, and makes up this share of the gap to the aim. */
constexpr float FRAME_MAX = 2.5f;
constexpr float PAYBACK_SHARE = 0.15f;
/* Where text and vital pixels alone fill the budget, the rest of the picture still gets this share
 * of their size, and the frame rate falls instead. */
constexpr float LEAST_SHARE = 0.3f;

/* At this price nothing is drawn that need not be. */
constexpr float PRICE_MAX = 1e7f;
/* Above this a moving picture falls apart, so only a scene cut goes higher. Other frames are
 * skipped until they can be paid for. */
constexpr float PRICE_COARSE = 10000;
/* A first guess is this over the bytes for each cell. */
constexpr float PRICE_GUESS = 350;

/* Size goes roughly as one over the price. Between frames the price moves by a lower power, since
 * what one frame leaves undone falls to the next. It falls gently while unspent bytes are saved. */
constexpr float FRAME_POWER = 0.5f;
constexpr float STEP_MAX = 2;
constexpr float GENTLE_FALL = 0.85f;
constexpr float RETRY_POWER = 1.5f;
constexpr float RETRY_STEP_MAX = 30;
constexpr float RETRY_AIM = 0.75f;
/* A frame whose price rose by more than the first of these is a cut, and the next price falls by
 * the second. Undoing that fall must not count as a cut, or every frame would take several tries.
 */
constexpr float CUT_RISE = 2;
constexpr float AFTER_CUT = 0.65f;
/* The like cells of a pattern all become worth drawing at one price. Such a cliff shows as tries
 * that each run over or leave the frame nearly empty. */
constexpr float CLIFF_FULLNESS_MAX = 0.1f;
constexpr float CLIFF_AIM = 0.4f;
enum { PRICES_MAX = 6, TRIES_MAX = PRICES_MAX + 2 }; /* the last two only make a portion smaller */

static void set_price(Rate *rate, float price)
{
    rate->price = CLAMP(price, PRICE_FINAL, PRICE_MAX);
}

bool rate_begin(Rate *rate, size_t budget, int cells)
{
    float bytes = (float)MAX(budget, 1);
    float scale = rate->price ? rate->price * rate->budget : PRICE_GUESS * (float)cells;
    set_price(rate, MIN(scale / bytes, PRICE_COARSE));
    rate->opening_price = rate->budget ? rate->price : 0;
    rate->budget = bytes;
    rate->balance = CLAMP(rate->balance, -DEBT_MAX * bytes, SAVINGS_MAX * bytes);
    rate->tries = 0;
    rate->too_low = rate->fitting = 0;
    rate->portion = 1;
    if (rate->balance >= (rate->price < PRICE_COARSE ? -LOAN_MAX * bytes : 0)) return true;
    rate->balance += bytes;
    return false;
}

/* How many times over a frame fills what `room` leaves beside its fixed part. */
static float fullness(FrameSize size, float room)
{
    float fixed = (float)size.fixed;
    return ((float)size.total - fixed) / MAX(room - fixed, LEAST_SHARE * fixed);
}

/* No price would ever get past a cliff, so it is drawn a portion at a time. */
static void choose_last_price(Rate *rate)
{
    bool is_cliff = !rate->fitting || rate->fitting_fullness < CLIFF_FULLNESS_MAX;
    if (is_cliff) rate->portion = CLIFF_AIM / rate->too_low_fullness;
    set_price(rate, is_cliff ? rate->too_low : rate->fitting);
}

bool rate_accepts(Rate *rate, FrameSize size)
{
    float limit = MIN(rate->balance + (1 + LOAN_MAX) * rate->budget, FRAME_MAX * rate->budget);
    float full = fullness(size, limit);
    bool fits = full <= 1, last = ++rate->tries >= PRICES_MAX;
    if (!fits && rate->portion < 1 && rate->tries < TRIES_MAX) {
        rate->portion *= CLIFF_AIM / full;
        return false;
    }
    if (last || (fits ? !rate->too_low || full >= 0.5f : rate->price == PRICE_MAX)) return true;

    *(fits ? &rate->fitting : &rate->too_low) = rate->price;
    *(fits ? &rate->fitting_fullness : &rate->too_low_fullness) = full;
    if (rate->tries == PRICES_MAX - 1) {
        choose_last_price(rate);
    } else if (rate->fitting) {
        set_price(rate, sqrtf(rate->fitting * rate->too_low));
    } else {
        float step = powf(full / RETRY_AIM, RETRY_POWER * (float)rate->tries);
        set_price(rate, MAX(rate->price, PRICE_UNSEEN) * MIN(step, RETRY_STEP_MAX));
    }
    return false;
}

void rate_end(Rate *rate, FrameSize size)
{
    float target = rate->budget + (rate->balance - SAVINGS_AIM * rate->budget) * PAYBACK_SHARE;
    float step = powf(fullness(size, target), FRAME_POWER);
    rate->balance += rate->budget - (float)size.total;
    bool is_wasting = rate->balance >= SAVINGS_MAX * rate->budget;
    step = CLAMP(step, is_wasting ? 1 / STEP_MAX : GENTLE_FALL, STEP_MAX);
    /* The frame after the first, or after a scene cut, has far less to do. */
    bool was_cut = rate->price > CUT_RISE * rate->opening_price;
    set_price(rate, rate->price * (was_cut ? AFTER_CUT : step));
}
