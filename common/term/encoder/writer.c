#include "common/term/encoder/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/term/encoder/palette.h"

enum {
    NO_PEN = COLOR_BITS + 1,
    /* A move, two pens, a glyph, a repeat, and what put() writes past its end. */
    STROKE_BYTES_MAX = 80,
    STROKES_AT_ONCE = 1024,
    /* ESC [ digit letter */
    SHORT_CONTROL_BYTES = 4,
    LONGEST_BMP_BYTES = 3,
};

static Spelling spell_code(uint32_t code)
{
    static const uint8_t LEADS[] = {[1] = 0x00, [3] = 0xE0, [4] = 0xF0};
    Spelling spelling = {.size = code < 0x80 ? 1 : code < 0x10000 ? 3 : 4};
    for (int i = spelling.size - 1; i > 0; i--, code >>= 6)
        spelling.bytes[i] = (char)(0x80 | (code & 0x3F));
    spelling.bytes[0] = (char)(LEADS[spelling.size] | code);
    return spelling;
}

void spellings_init(Spellings *spellings)
{
    for (CellKind kind = KIND_DOTS; kind <= KIND_TEXT; kind++)
        for (unsigned shape = 0; shape < SHAPE_COUNT; shape++)
            spellings->glyphs[kind][shape] = spell_code(glyph_code(kind, shape));
    for (unsigned value = 0; value < COUNT_OF(spellings->numbers); value++) {
        Spelling *number = &spellings->numbers[value];
        number->size = (uint8_t)snprintf(number->bytes, sizeof number->bytes, "%u", value);
    }
}

void writer_begin(Writer *writer)
{
    writer->row = -2;
    writer->fg = writer->bg = NO_PEN;
}

#define PUT_TEXT(at, text) ((char *)memcpy(at, text, sizeof(text) - 1) + sizeof(text) - 1)

static inline char *put(char *at, const Spelling *spelling)
{
    memcpy(at, spelling, sizeof *spelling);
    return at + spelling->size;
}

static inline char *put_number(const Writer *writer, char *at, int value)
{
    const Spelling *numbers = writer->spellings->numbers;
    if (value < (int)COUNT_OF(writer->spellings->numbers)) return put(at, &numbers[value]);
    at = put(at, &numbers[value / 100]);
    *at++ = (char)('0' + value / 10 % 10);
    *at++ = (char)('0' + value % 10);
    return at;
}

static inline char *put_control(const Writer *writer, char *at, int count, char letter)
{
    at = PUT_TEXT(at, "\033[");
    at = put_number(writer, at, count) - (count == 1); /* 1 is the default */
    *at++ = letter;
    return at;
}

static inline char *put_move(Writer *writer, char *at, Place place)
{
    int col = writer->left + place.col;
    if (place.row == writer->row && place.col >= writer->col) {
        if (place.col > writer->col) at = put_control(writer, at, place.col - writer->col, 'C');
    } else if (place.row == writer->row + 1) {
        at = PUT_TEXT(at, "\r\n");
        if (col) at = put_control(writer, at, col, 'C');
    } else {
        at = put_number(writer, PUT_TEXT(at, "\033["), writer->top + place.row + 1);
        if (col) at = put_number(writer, PUT_TEXT(at, ";"), col + 1);
        *at++ = 'H';
    }
    writer->col = place.col;
    writer->row = place.row;
    return at;
}

/* One colour of an SGR and the semicolon after it. `layer` is 30 or 40. */
static inline char *put_color(const Writer *writer, char *at, int layer, Color pen)
{
    enum { BRIGHT_OFFSET = 60, EXTENDED = 8 };
    const Spelling *numbers = writer->spellings->numbers;
    if (writer->depth == COLORS_TRUE) {
        at = PUT_TEXT(put(at, &numbers[layer + EXTENDED]), ";2;");
        at = PUT_TEXT(put(at, &numbers[color_red(pen)]), ";");
        at = PUT_TEXT(put(at, &numbers[color_green(pen)]), ";");
        return PUT_TEXT(put(at, &numbers[color_blue(pen)]), ";");
    }
    int index = palette_index(writer->depth, pen);
    if (writer->depth == COLORS_256)
        at = PUT_TEXT(put(at, &numbers[layer + EXTENDED]), ";5;");
    else
        index = layer + index % ANSI_BACKGROUNDS + index / ANSI_BACKGROUNDS * BRIGHT_OFFSET;
    return PUT_TEXT(put(at, &numbers[index]), ";");
}

static inline char *put_pens(Writer *writer, char *at, Cell cell)
{
    enum { FOREGROUND = 30, BACKGROUND = 40 };
    Color fg = cell_shape(cell) ? cell.ink & COLOR_BITS : writer->fg, bg = cell.paper & COLOR_BITS;
    if (fg == writer->fg && bg == writer->bg) return at;
    if (writer->depth != COLORS_NONE) {
        at = PUT_TEXT(at, "\033[");
        if (fg != writer->fg) at = put_color(writer, at, FOREGROUND, fg);
        if (bg != writer->bg) at = put_color(writer, at, BACKGROUND, bg);
        at[-1] = 'm';
    } else if (bg != writer->bg) {
        at = bg == BLACK ? PUT_TEXT(at, "\033[0m") : PUT_TEXT(at, "\033[0;7m");
    }
    writer->fg = fg;
    writer->bg = bg;
    return at;
}

/* How many strokes from the first stand side by side and look the same. */
static inline int run_length(const Stroke *strokes, int count)
{
    Stroke first = strokes[0];
    uint32_t ink_that_shows = cell_shape(first.cell) ? UINT32_MAX : ~(uint32_t)COLOR_BITS;
    int length = 1;
    while (length < count && !((strokes[length].cell.paper ^ first.cell.paper) |
                               ((strokes[length].cell.ink ^ first.cell.ink) & ink_that_shows) |
                               (strokes[length].place.col ^ (first.place.col + length)) |
                               (strokes[length].place.row ^ first.place.row)))
        length++;
    return length;
}

/* Draws the first stroke, and those like it that follow. Returns how many. */
static inline int put_run(Writer *writer, char **end, const Stroke *strokes, int count)
{
    Cell cell = strokes->cell;
    char *at = put_pens(writer, put_move(writer, *end, strokes->place), cell);
    const Spelling *glyph = &writer->spellings->glyphs[cell_kind(cell)][cell_shape(cell)];
    bool repeats = writer->savers.repeat && glyph->size <= LONGEST_BMP_BYTES;
    /* Terminals differ on whether an erased cell is in reverse video. */
    bool erases = writer->savers.erase && !cell_shape(cell) &&
                  (writer->depth != COLORS_NONE || writer->bg == BLACK);
    int length = repeats || erases ? run_length(strokes, count) : 1;

    /* Erasing leaves the cursor behind, which is free if it must jump anyway. */
    bool jumps = length == count || strokes[length].place.row != writer->row ||
                 strokes[length].place.col != writer->col + length;
    if (erases && length > (jumps ? 1 : 2) * SHORT_CONTROL_BYTES && (jumps || !repeats)) {
        at = put_control(writer, at, length, 'X');
    } else {
        at = put(at, glyph);
        if (repeats && (length - 1) * glyph->size > SHORT_CONTROL_BYTES)
            at = put_control(writer, at, length - 1, 'b');
        else
            for (int i = 1; i < length; i++) at = put(at, glyph);
        writer->col += length;
    }
    *end = at;
    return length;
}

void writer_draw(Writer *writer, const Stroke *strokes, int count)
{
    Writer local = *writer; /* so that stores of bytes cannot alias it */
    while (count > 0) {
        int batch = MIN(count, STROKES_AT_ONCE);
        char *start = (char *)buffer_reserve(local.out, (size_t)batch * STROKE_BYTES_MAX);
        if (!start) return;
        char *at = start;
        for (int done = 0; done < batch;)
            done += put_run(&local, &at, strokes + done, batch - done);
        local.out->size += (size_t)(at - start);
        strokes += batch;
        count -= batch;
    }
    *writer = local;
}

void writer_shift(Writer *writer, Place place, int cells)
{
    char *start = (char *)buffer_reserve(writer->out, STROKE_BYTES_MAX);
    if (!start) return;
    char *at =
        put_control(writer, put_move(writer, start, place), abs(cells), cells > 0 ? '@' : 'P');
    writer->out->size += (size_t)(at - start);
}
