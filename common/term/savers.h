/* Control sequences that save bytes but that not every terminal has. */
#pragma once

typedef struct {
    bool repeat; /* REP, for characters of the Basic Multilingual Plane */
    bool erase;  /* ECH, filling with the background pen */
    bool shift;  /* DCH, ICH, DL and IL, and the steps between rows: VT, RI, CUU and CUD */
} Savers;
