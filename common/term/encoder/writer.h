/* Spells strokes as the fewest bytes of ANSI. A Writer follows the cursor and the pens through one
 * frame, and may be copied to try something and go back. It appends to a buffer that it borrows. */
#pragma once

#include "common/base/buffer.h"
#include "common/term/encoder/frame.h"
#include "common/term/encoder/glyphs.h"
#include "common/term/savers.h"

typedef struct {
    char bytes[7];
    uint8_t size;
} Spelling;

enum { SPELT_NUMBERS = 256, NEAR_ROWS = 3, NEAR_BEHIND = 8, NEAR_COLS = 100 };

/* Tables that every writer can share. */
typedef struct {
    Spelling glyphs[KIND_TEXT + 1][SHAPE_COUNT];
    Spelling numbers[SPELT_NUMBERS];
    Spelling fields[SPELT_NUMBERS];            /* a number and a semicolon */
    Spelling near_moves[NEAR_ROWS][NEAR_COLS]; /* from the row above and NEAR_BEHIND cells back */
} Spellings;

typedef struct {
    Buffer *out;
    const Spellings *spellings;
    int left, top, cols; /* of the picture */
    ColorDepth depth;
    Savers savers;

    int col, row; /* the cursor, in the picture; the row is negative while it is unknown */
    Color fg, bg;
    bool spliced;
} Writer;

void spellings_init(Spellings *spellings);

/* Forgets the cursor and the pens. The caller has set the fields above them. */
void writer_begin(Writer *writer);

void writer_draw(Writer *writer, const Stroke *strokes, int count);

typedef enum {
    DELETE_CELLS = 'P',
    INSERT_CELLS = '@',
    DELETE_ROWS = 'M',
    INSERT_ROWS = 'L'
} Splice;

/* The blanks that come in have the default colours. */
void writer_splice(Writer *writer, Place place, Splice splice, int count);
