#include "tests/bench/verdict.h"

#include <stdio.h>

static int misses;

static void print_value(const char *what, double value, const char *unit)
{
    printf(value >= 1000 ? "  %-48s %9.0f %-11s" : "  %-48s %9.4g %-11s", what, value, unit);
}

static void judge(bool met, const char *bound, double target)
{
    printf(" %s %-7.4g %s\n", bound, target, met ? "met" : "missed");
    fflush(stdout);
    misses += !met;
}

void verdict_at_most(const char *what, double value, double target, const char *unit)
{
    print_value(what, value, unit);
    judge(value <= target, "at most ", target);
}

void verdict_at_least(const char *what, double value, double target, const char *unit)
{
    print_value(what, value, unit);
    judge(value >= target, "at least", target);
}

void verdict_note(const char *what, double value, const char *unit)
{
    print_value(what, value, unit);
    puts("");
    fflush(stdout);
}

int verdict_status(void)
{
    return misses > 0;
}
