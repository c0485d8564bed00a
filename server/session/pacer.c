#include "server/session/pacer.h"

#include "common/base/numbers.h"
#include "server/base/clock.h"

enum {
    /* Under a low ceiling, quality falls to a byte for this many cells, and then the frame rate. */
    CELLS_A_BYTE_MOST = 8,
    /* Of each frame's share of the rate, for the query that follows it. */
    MARK_BYTES = 4,
    /* In each period. All sessions' frames fall on these, so one wake-up serves several. */
    BEATS = 4,
};

/* A little above the fastest that fingers go. */
static const BucketRate PROMPT_RATE = {.count = 15, .period = SECOND, .burst = 8};

uint64_t pacer_beat(const Pacer *pacer, uint64_t moment)
{
    uint64_t beat = MAX(pacer->period / BEATS, 1);
    return (moment + beat - 1) / beat * beat;
}

PacerPlan pacer_plan(Pacer *pacer, PacerWish wish, uint64_t now)
{
    uint64_t affordable_fps =
        MAX(wish.rate * CELLS_A_BYTE_MOST / (uint64_t)wish.cells, PACER_FPS_LEAST);
    uint64_t fps = MIN((uint64_t)wish.fps, affordable_fps);
    pacer->rate = wish.rate;
    pacer->period = SECOND / fps / BEATS * BEATS;

    size_t frame_bytes = MAX(wish.rate / fps, MARK_BYTES + 1) - MARK_BYTES;
    LinkPlan link =
        link_plan(pacer->link, (LinkWish){.fps = (int)fps, .frame_bytes = frame_bytes}, now);
    uint64_t open_at = MAX(MAX(link.not_before, wish.not_before), meter_opens_at(&pacer->meter));
    uint64_t due = pacer_beat(pacer, pacer->last_at + pacer->period - pacer->period / BEATS / 2);

    Bucket prompt_frames = pacer->prompt_frames;
    if (wish.prompt && open_at <= now && now < due &&
        bucket_take(&prompt_frames, PROMPT_RATE, 1, now)) {
        uint64_t share = MAX(now - pacer->last_at, pacer->period / 2);
        return (PacerPlan){.at = now, .budget = link.frame_bytes * share / pacer->period};
    }
    return (PacerPlan){.at = MAX(due, open_at), .budget = link.frame_bytes};
}

uint64_t pacer_frames_missed(const Pacer *pacer, int fps, uint64_t now)
{
    uint64_t due = pacer->last_at ? (now - pacer->last_at) * (uint64_t)fps / SECOND : 0;
    return due ? due - 1 : 0;
}

bool pacer_allow_prompt(Pacer *pacer, uint64_t now)
{
    return bucket_take(&pacer->prompt_frames, PROMPT_RATE, 1, now);
}

uint64_t pacer_begin(Pacer *pacer, PacerPlan plan, uint64_t now)
{
    pacer->earlier_at = pacer->last_at;
    /* A frame that is about on time shows its planned moment, so that motion is even. */
    pacer->last_at = now < plan.at + pacer->period / 2 ? plan.at : now;
    return pacer->last_at;
}

void pacer_unchanged(Pacer *pacer)
{
    if (pacer->last_at < pacer->earlier_at + pacer->period) pacer->last_at = pacer->earlier_at;
}

void pacer_sent(Pacer *pacer, uint64_t moment, bool marked, size_t bytes, uint64_t now)
{
    pacer->mark++;
    pacer->moments[pacer->mark % PACER_HISTORY] = moment;
    link_sent(pacer->link, pacer->mark, marked, bytes, now);
    if (pacer->rate) meter_spend(&pacer->meter, bytes, pacer->rate, now);
}

void pacer_shown(Pacer *pacer, uint32_t mark, uint64_t now)
{
    link_shown(pacer->link, mark, now);
    pacer->seen_moment = MIN(pacer->moments[mark % PACER_HISTORY], now);
    pacer->seen_lag = now - pacer->seen_moment;
}

/* Acknowledgements and keys come down one stream in order, so the last frame acknowledged is the
 * one that was on screen. Where no newer frame followed, the picture was right for longer. */
uint64_t pacer_input_age(const Pacer *pacer, uint64_t now)
{
    return MIN(now - pacer->seen_moment, pacer->seen_lag + pacer->period);
}
