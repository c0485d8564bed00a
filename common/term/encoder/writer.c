#include "common/term/encoder/writer.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/term/encoder/palette.h"

enum {
    LOST = -2 * NEAR_ROWS, /* a row that is near none */
    NO_PEN = COLOR_BITS + 1,
    /* A move, two pens, a glyph, a repeat, and what put() writes past its end. */
    STROKE_BYTES_MAX = 80,
    STROKES_AT_ONCE = 1024,
    /* ESC [ digit letter */
    SHORT_CONTROL_BYTES = 4,
    LONGEST_BMP_BYTES = 3,
    MOVE_BYTES_MAX = 16,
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

void writer_begin(Writer *writer)
{
    writer->row = LOST;
    writer->fg = writer->bg = NO_PEN;
}

/* A call would make the writer's fields pass through memory. */
#define INLINE [[gnu::always_inline]] static inline

#define PUT_TEXT(at, text) ((char *)memcpy(at, text, sizeof(text) - 1) + sizeof(text) - 1)

static inline char *put(char *at, const Spelling *spelling)
{
    memcpy(at, spelling, sizeof *spelling);
    return at + spelling->size;
}

static inline char *put_number(const Writer *writer, char *at, int value)
{
    const Spelling *numbers = writer->spellings->numbers;
    if (value < SPELT_NUMBERS) return put(at, &numbers[value]);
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

/* Up to three steps of one byte each are shorter than a control sequence. */
static char *put_steps(char *at, char step, int count)
{
    memset(at, step, SHORT_CONTROL_BYTES);
    return at + count;
}

static char *put_across(const Writer *writer, char *at, int cells)
{
    if (cells > 0) return put_control(writer, at, cells, 'C');
    return -cells < SHORT_CONTROL_BYTES ? put_steps(at, '\b', -cells)
                                        : put_control(writer, at, -cells, 'D');
}

/* VT, unlike LF, is never given a carriage return on its way. It and RI would scroll at the
 * screen's edge, but here they lead to a row of the picture. */
static char *put_down(const Writer *writer, char *at, int rows)
{
    if (rows < 0) return rows == -1 ? PUT_TEXT(at, "\033M") : put_control(writer, at, -rows, 'A');
    return rows < SHORT_CONTROL_BYTES ? put_steps(at, '\v', rows)
                                      : put_control(writer, at, rows, 'B');
}

static char *keep_shorter(char *start, char *end, const char *other, const char *other_end)
{
    if (other_end - other >= end - start) return end;
    memcpy(start, other, MOVE_BYTES_MAX);
    return start + (other_end - other);
}

/* The shortest way from the screen's corner, from its left edge, or from the cursor. Terminals
 * differ on where the cursor stands after the last column. */
static char *put_jump(const Writer *writer, char *at, Place place)
{
    int col = writer->left + place.col, rows = place.row - writer->row;
    char other[2 * MOVE_BYTES_MAX] = "\r\n";
    char *end = put_number(writer, PUT_TEXT(at, "\033["), writer->top + place.row + 1);
    if (col) end = put_number(writer, PUT_TEXT(end, ";"), col + 1);
    *end++ = 'H';
    if (writer->row == LOST) return end;
    if (rows == 0 || rows == 1)
        end = keep_shorter(at, end, other, put_across(writer, other + 1 + rows, col));
    if (writer->col >= writer->cols || (rows && !writer->savers.shift)) return end;
    return keep_shorter(at, end, other,
                        put_across(writer, put_down(writer, other, rows), place.col - writer->col));
}

static Spelling spelling_from(const char *text, const char *end)
{
    Spelling spelling = {.size = (uint8_t)(end - text)};
    memcpy(spelling.bytes, text, spelling.size);
    return spelling;
}

void spellings_init(Spellings *spellings)
{
    for (CellKind kind = KIND_DOTS; kind <= KIND_TEXT; kind++)
        for (unsigned shape = 0; shape < SHAPE_COUNT; shape++)
            spellings->glyphs[kind][shape] = spell_code(glyph_code(kind, shape));
    char text[2 * MOVE_BYTES_MAX];
    for (int value = 0; value < SPELT_NUMBERS; value++) {
        char *end = text + snprintf(text, sizeof text, "%d;", value);
        spellings->numbers[value] = spelling_from(text, end - 1);
        spellings->fields[value] = spelling_from(text, end);
    }
    const Writer writer = {.spellings = spellings};
    for (int row = 0; row < NEAR_ROWS; row++)
        for (int col = 0; col < NEAR_COLS; col++)
            spellings->near_moves[row][col] = spelling_from(
                text, put_across(&writer, put_down(&writer, text, row - 1), col - NEAR_BEHIND));
}

INLINE char *put_move(Writer *writer, char *at, Place place)
{
    unsigned across = (unsigned)(place.col - writer->col + NEAR_BEHIND),
             down = (unsigned)(place.row - writer->row + 1);
    bool steps = writer->savers.shift ? down < NEAR_ROWS : down == 1;
    if (steps && across < NEAR_COLS && writer->col < writer->cols) {
        at = put(at, &writer->spellings->near_moves[down][across]);
    } else {
        Writer copy = *writer; /* so that the caller's may stay in registers */
        at = put_jump(&copy, at, place);
    }
    writer->col = place.col;
    writer->row = place.row;
    return at;
}

/* One colour of an SGR and the semicolon after it. */
INLINE char *put_color(const Writer *writer, char *at, bool background, Color pen)
{
    enum { FOREGROUND = 30, BACKGROUND = 40, BRIGHT_OFFSET = 60 };
    const Spelling *fields = writer->spellings->fields;
    if (writer->depth == COLORS_TRUE) {
        at = background ? PUT_TEXT(at, "48;2;") : PUT_TEXT(at, "38;2;");
        at = put(put(at, &fields[color_red(pen)]), &fields[color_green(pen)]);
        return put(at, &fields[color_blue(pen)]);
    }
    if (writer->depth == COLORS_256) {
        at = background ? PUT_TEXT(at, "48;5;") : PUT_TEXT(at, "38;5;");
        return put(at, &fields[palette_index_256(pen)]);
    }
    int index = palette_index_16(pen);
    return put(at, &fields[(background ? BACKGROUND : FOREGROUND) + index % ANSI_BACKGROUNDS +
                           index / ANSI_BACKGROUNDS * BRIGHT_OFFSET]);
}

/* Which pens change cannot be predicted, so it is quicker to write both and take back the rest. */
static inline char *keep_if(bool wanted, char *start, const char *end)
{
    return start + ((end - start) & -(ptrdiff_t)wanted);
}

INLINE char *put_pens(Writer *writer, char *at, Cell cell)
{
    Color fg = cell.ink & COLOR_BITS, bg = cell.paper & COLOR_BITS;
    bool new_fg = (cell_shape(cell) != 0) & (fg != writer->fg), new_bg = bg != writer->bg;
    writer->fg ^= (writer->fg ^ fg) & -(Color)new_fg;
    writer->bg = bg;
    if (writer->depth == COLORS_NONE)
        return !new_bg ? at : bg == BLACK ? PUT_TEXT(at, "\033[0m") : PUT_TEXT(at, "\033[0;7m");
    char *end = PUT_TEXT(at, "\033[");
    end = keep_if(new_fg, end, put_color(writer, end, false, fg));
    end = keep_if(new_bg, end, put_color(writer, end, true, bg));
    end[-1] = 'm';
    return keep_if(new_fg | new_bg, at, end);
}

/* Whether `other` stands so many cells after `first` and looks the same. */
static inline bool continues(const Stroke *first, const Stroke *other, int cells)
{
    uint32_t ink_that_shows = ~(uint32_t)COLOR_BITS | -(uint32_t)(cell_shape(first->cell) != 0);
    return !((other->cell.paper ^ first->cell.paper) |
             ((other->cell.ink ^ first->cell.ink) & ink_that_shows) |
             (other->place.col ^ (first->place.col + cells)) |
             (other->place.row ^ first->place.row));
}

static inline const Spelling *spelling_of(const Writer *writer, Cell cell)
{
    return &writer->spellings->glyphs[cell_kind(cell)][cell_shape(cell)];
}

/* With the cursor and the pens set for the first stroke, draws it and those like it that follow.
 * Returns how many. */
INLINE int put_run(Writer *writer, char **end, const Stroke *strokes, int count)
{
    int length = 1;
    while (length < count && continues(strokes, strokes + length, length)) length++;
    const Spelling *glyph = spelling_of(writer, strokes->cell);
    bool repeats = writer->savers.repeat && glyph->size <= LONGEST_BMP_BYTES;
    /* Terminals differ on whether an erased cell is in reverse video. */
    bool erases = writer->savers.erase && !cell_shape(strokes->cell) &&
                  (writer->depth != COLORS_NONE || writer->bg == BLACK);

    /* Erasing leaves the cursor behind, which is free if it must jump anyway. */
    bool jumps = length == count || strokes[length].place.row != writer->row ||
                 strokes[length].place.col != writer->col + length;
    if (erases && length > (jumps ? 1 : 2) * SHORT_CONTROL_BYTES && (jumps || !repeats)) {
        *end = put_control(writer, *end, length, 'X');
        return length;
    }
    *end = put(*end, glyph);
    if (repeats && (length - 1) * glyph->size > SHORT_CONTROL_BYTES)
        *end = put_control(writer, *end, length - 1, 'b');
    else
        for (int i = 1; i < length; i++) *end = put(*end, glyph);
    writer->col += length;
    return length;
}

/* No run of fewer than three can be shortened, and most strokes start none. */
INLINE char *put_strokes(Writer *writer, char *at, const Stroke *stroke, const Stroke *end)
{
    bool shortens = writer->savers.repeat || writer->savers.erase;
    while (stroke < end) {
        at = put_pens(writer, put_move(writer, at, stroke->place), stroke->cell);
        if (shortens && end - stroke > 2 && continues(stroke, stroke + 2, 2)) {
            stroke += put_run(writer, &at, stroke, (int)(end - stroke));
        } else {
            at = put(at, spelling_of(writer, stroke++->cell));
            writer->col++;
        }
    }
    return at;
}

void writer_draw(Writer *writer, const Stroke *strokes, int count)
{
    Writer local = *writer; /* so that stores of bytes cannot alias it */
    while (count > 0) {
        int batch = MIN(count, STROKES_AT_ONCE);
        char *start = (char *)buffer_reserve(local.out, (size_t)batch * STROKE_BYTES_MAX);
        if (!start) return;
        char *at = put_strokes(&local, start, strokes, strokes + batch);
        local.out->size += (size_t)(at - start);
        strokes += batch;
        count -= batch;
    }
    *writer = local;
}

void writer_splice(Writer *writer, Place place, Splice splice, int count)
{
    char *start = (char *)buffer_reserve(writer->out, STROKE_BYTES_MAX);
    if (!start) return;
    char *at = writer->spliced && writer->bg == NO_PEN ? start : PUT_TEXT(start, "\033[0m");
    writer->spliced = true;
    writer->fg = writer->bg = NO_PEN;
    at = put_control(writer, put_move(writer, at, place), count, (char)splice);
    writer->out->size += (size_t)(at - start);
    /* Terminals differ on whether the cursor keeps its column. */
    if (splice == DELETE_ROWS || splice == INSERT_ROWS) writer->row = LOST;
}
