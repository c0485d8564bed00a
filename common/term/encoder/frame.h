/* One frame's work, as it passes from kernel to kernel. `fingerprint` hashes the cells, `tone`
 * restates the picture for a modest terminal, `survey` measures every cell against what the
 * terminal shows, `shortlist` picks those that may be worth their bytes, `tour` may put them in
 * another order, and `search` decides what to draw on them. The last three leave the model alone,
 * so they can be repeated at another price. The arrays belong to an EncoderScratch. */
#pragma once

#include "common/base/isa.h"
#include "common/term/effort.h"
#include "common/term/encoder/model.h"

/* Kernels load and store it as one word, with the column in the low half. */
typedef struct {
    uint16_t col, row;
} Place;
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the column must be the low half");

typedef struct {
    Place place;
    Cell cell;
} Stroke;

/* A price is the error that one byte must remove to be sent, and an error is half the sum of the
 * squared differences of a cell's 24 channel values. Below the first of these, changes in a moving
 * cell cannot be seen. The second is the lowest for a steady cell: new pens are then worth sending
 * for a blank that is one level out in one channel. */
constexpr float PRICE_UNSEEN = 2.5f;
constexpr float PRICE_FINAL = 1.0f / 16;

enum { SEARCH_MEMORY_BYTES = 2 << 20, SEARCH_MEMORY_ALIGNMENT = 64 };

/* The order in which cells are drawn, which decides how many a pen can serve. */
typedef enum {
    ROUTE_ROWS,  /* reading order */
    ROUTE_WEAVE, /* two rows at once, to and fro between them */
    ROUTE_TOUR,  /* from each cell to the nearest that wants the same pens */
} Route;

typedef struct {
    Model *model;
    Look look;
    bool vivid; /* as in EncoderSetup */
    Effort effort;
    Route route;
    Color *pixels;      /* laid out as a canvas's */
    Color *restated;    /* room for them, for a step that changes the picture */
    float blank_bytes;  /* what a blank is reckoned to cost */
    float unseen_price; /* the lowest for a moving cell */

    /* For each cell, laid out as the model is. */
    uint32_t *fingerprints; /* the hash and the vital bit, as in a history word */
    float *shown_error;     /* of what the terminal shows, as fit.h has it; infinite if unknown */
    float *promise;         /* a guess at the most error that a byte could remove */
    float *salience;        /* how much an error there strikes the eye, from 1 up */
    float *worth;           /* bytes that a unit of error is worth */

    Place *shortlist; /* along the route */
    int shortlist_count;
    Stroke *strokes; /* along the route */
    int stroke_count;
    void *search_memory;
} Frame;

/* The share of a glyph's gain that is lost if it inks both lower quadrants. A font's blocks stop
 * short of the cell's bottom edge, as in xterm, and leave a line of the background there. */
static inline float hairline_of(const Frame *frame)
{
    return frame->vivid && frame->look.glyphs == GLYPHS_BLOCKS ? 1.0f / 32 : 0;
}

/* Frames for which a cell's pixels must stay the same to get the steady price. */
enum { STEADY_FRAMES = 8 };

typedef void Fingerprint(const Frame *frame, int row);
typedef void Tone(const Frame *frame, Color *toned);
/* Returns whether any cell is not finished. */
typedef bool Survey(Frame *frame);
typedef void Shortlist(Frame *frame, float price);
typedef void Tour(Frame *frame);
typedef void Search(Frame *frame);

KERNEL_DECLARE(Fingerprint, encoder_fingerprint);
KERNEL_DECLARE(Tone, encoder_tone);
KERNEL_DECLARE(Survey, encoder_survey);
KERNEL_DECLARE(Shortlist, encoder_shortlist);
KERNEL_DECLARE(Tour, encoder_tour);
KERNEL_DECLARE(Search, encoder_search);
KERNEL_DECLARE(Search, encoder_long_search);
