/* How much CPU time the encoder spends to save bytes. */
#pragma once

typedef enum { EFFORT_LOW, EFFORT_USUAL, EFFORT_HIGH, EFFORT_COUNT } Effort;
