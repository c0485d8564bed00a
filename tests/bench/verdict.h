/* Prints measurements beside their targets, and keeps count of the misses. */
#pragma once

void verdict_at_most(const char *what, double value, double target, const char *unit);
void verdict_at_least(const char *what, double value, double target, const char *unit);

/* A figure that has no target. */
void verdict_note(const char *what, double value, const char *unit);

/* 1 if any target was missed, else 0. */
int verdict_status(void);
