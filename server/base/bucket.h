/* A token bucket, for every limit on a rate. A zeroed Bucket is full. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t full_at; /* when what has been taken will have flowed back */
} Bucket;

typedef struct {
    uint64_t count, period; /* `count` tokens flow back in each `period` of microseconds */
    uint64_t burst;         /* what the bucket holds */
} BucketRate;

/* Takes `tokens` if they are all there. */
static inline bool bucket_take(Bucket *bucket, BucketRate rate, uint64_t tokens, uint64_t now)
{
    if (rate.count == 0) return false;
    uint64_t from = bucket->full_at > now ? bucket->full_at : now;
    uint64_t full_at = from + tokens * rate.period / rate.count;
    if (full_at - now > rate.burst * rate.period / rate.count) return false;
    bucket->full_at = full_at;
    return true;
}

/* Takes `tokens` that are already spent, even into debt. Returns when the debt will be paid. */
static inline uint64_t bucket_charge(Bucket *bucket, BucketRate rate, uint64_t tokens, uint64_t now)
{
    uint64_t from = bucket->full_at > now ? bucket->full_at : now;
    uint64_t depth = rate.burst * rate.period / rate.count;
    bucket->full_at = from + tokens * rate.period / rate.count;
    return bucket->full_at - now > depth ? bucket->full_at - depth : now;
}
