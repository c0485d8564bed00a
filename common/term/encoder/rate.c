#include "common/term/encoder/rate.h"

#include <math.h>

#include "common/base/numbers.h"

/* In budgets: what may be saved up, what is aimed at, what may be borrowed, and the debt past
 * which text and vital pixels are forgiven so that the picture is not starved for long. */
static const float SAVINGS_MAX = 1, SAVINGS_AIM = 0.5f, LOAN_MAX = 1.5f, DEBT_MAX = 30;
/* A frame takes at most this many budgets, and makes up this share of the gap to the aim. */
static const float FRAME_MAX = 2.5f, PAYBACK_SHARE = 0.25f, TARGET_MIN = 0.3f;

/* Below this, changes in a moving picture cannot be seen. At the highest, nothing is drawn that
 * need not be. */
static const float PRICE_UNSEEN = 6, PRICE_MAX = 1e7f;
/* A first guess is this over the bytes for each cell. */
static const float PRICE_GUESS = 1000;

/* Size goes roughly as one over the price. Between frames the price moves by a lower power, since
 * what one frame leaves undone falls to the next. */
static const float FRAME_POWER = 0.5f;
static const float RETRY_POWER = 1.5f, STEP_MAX = 2, RETRY_STEP_MAX = 30;
enum { TRIES_MAX = 6 };

static void set_price(Rate *rate, float price)
{
    rate->price = CLAMP(price, PRICE_FINAL, PRICE_MAX);
}

void rate_begin(Rate *rate, size_t budget, int cells)
{
    float bytes = (float)MAX(budget, 1);
    set_price(rate, rate->price ? rate->price * rate->budget / bytes
                                : PRICE_GUESS * (float)cells / bytes);
    rate->budget = bytes;
    rate->balance = CLAMP(rate->balance, -DEBT_MAX * bytes, SAVINGS_MAX * bytes);
    rate->limit = MIN(rate->balance + (1 + LOAN_MAX) * bytes, FRAME_MAX * bytes);
    rate->target = bytes + (rate->balance - SAVINGS_AIM * bytes) * PAYBACK_SHARE;
    rate->target = MAX(rate->target, TARGET_MIN * bytes);
    rate->tries = 0;
    rate->too_low = rate->fitting = 0;
}

Prices rate_prices(const Rate *rate)
{
    float price = rate->limit > 0 ? rate->price : PRICE_MAX;
    return (Prices){.moving = MAX(price, PRICE_UNSEEN), .steady = price};
}

bool rate_accepts(Rate *rate, size_t size)
{
    bool fits = (float)size <= rate->limit;
    rate->tries++;
    if (rate_prices(rate).steady == PRICE_MAX && !fits) return true;
    if (fits && (!rate->too_low || (float)size >= rate->limit / 2 || rate->tries >= TRIES_MAX))
        return true;

    *(fits ? &rate->fitting : &rate->too_low) = MAX(rate->price, PRICE_UNSEEN);
    if (rate->tries >= TRIES_MAX - 1) {
        set_price(rate, rate->fitting > rate->too_low ? rate->fitting : PRICE_MAX);
        rate->tries = TRIES_MAX;
    } else if (rate->fitting) {
        set_price(rate, sqrtf(rate->fitting * rate->too_low));
    } else {
        float step = powf((float)size / (0.75f * rate->limit), RETRY_POWER * (float)rate->tries);
        set_price(rate, rate->too_low * MIN(step, RETRY_STEP_MAX));
    }
    return false;
}

void rate_end(Rate *rate, size_t size)
{
    rate->balance += rate->budget - (float)size;
    if (rate->limit <= 0) return;
    float step = powf((float)size / rate->target, FRAME_POWER);
    set_price(rate, rate->price * CLAMP(step, 1 / STEP_MAX, STEP_MAX));
}
