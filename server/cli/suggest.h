/* "Did you mean": finds the known word that is nearest to a mistyped one. Any thread. */
#pragma once

/* Borrows every word. */
typedef struct {
    const char *typed;
    const char *best; /* nullptr while nothing offered is near enough */
    int distance;
} Suggestion;

Suggestion suggestion_start(const char *typed);
void suggestion_offer(Suggestion *suggestion, const char *known);
