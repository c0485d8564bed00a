#include "tests/bench/mimic.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/term/encoder.h"

enum { PIECE = 4096, PICTURE_BYTES_MIN = 1500 };

const char *const MIMIC_NAMES[MIMIC_KIND_COUNT] = {"true", "256", "sextants", "octants"};

#define VERSION(text) "\033P>|" text "\033\\"

static const struct {
    const char *attributes, *version;
} ANSWERS[MIMIC_KIND_COUNT] = {
    [MIMIC_TRUE] = {"\033[>41;379;0c", VERSION("XTerm(379)")},
    [MIMIC_256] = {"\033[>0;0;0c", ""},
    [MIMIC_SEXTANTS] = {"\033[>1;4000;39c", VERSION("kitty(0.39.0)")},
    [MIMIC_OCTANTS] = {"\033[>1;4000;40c", VERSION("kitty(0.40.0)")},
};

/* `end` has MIMIC_HISTORY bytes before it. */
static bool ends_with(const uint8_t *end, const char *text)
{
    return memcmp(end - strlen(text), text, strlen(text)) == 0;
}

/* The cursor is known from what stands just before the query, which begins at `query`. */
static void report_cursor(Mimic *mimic, const uint8_t *query, Buffer *out)
{
    long row = 1, col = 0;
    if (query[-1] == 'H') {
        const char *move = memrchr(query - MIMIC_HISTORY / 2, '[', MIMIC_HISTORY / 2);
        char *rest = nullptr;
        row = move ? strtol(move + 1, &rest, 10) : 1;
        col = rest && *rest == ';' ? strtol(rest + 1, nullptr, 10) : 1;
        mimic->probed_col = 0;
    } else {
        mimic->probed_col += ends_with(query, "\033[3b") ? 4 : query[-1] >= 0x80;
        col = 1 + mimic->probed_col;
    }
    buffer_printf(out, "\033[%ld;%ldR", CLAMP(row, 1, mimic->rows), CLAMP(col, 1, mimic->cols));
}

static void end_frame(Mimic *mimic, uint64_t offset, uint64_t now)
{
    mimic->frames++;
    if (!mimic->first_picture_at && offset - mimic->frame_offset >= PICTURE_BYTES_MIN)
        mimic->first_picture_at = now;
}

static void take_sequence(Mimic *mimic, const uint8_t *end, uint64_t offset, uint64_t now,
                          Buffer *out)
{
    if (ends_with(end, FRAME_BEGIN)) {
        mimic->frame_begun_at = now;
        mimic->frame_offset = offset;
    }
    if (ends_with(end, FRAME_END)) end_frame(mimic, offset, now);
    if (ends_with(end, "\033[?1049l")) mimic->restored = true;
    if (ends_with(end, "\033[6n")) report_cursor(mimic, end - strlen("\033[6n"), out);
    if (ends_with(end, "\033[>c")) buffer_append_text(out, ANSWERS[mimic->kind].attributes);
    if (ends_with(end, "\033[>0q")) buffer_append_text(out, ANSWERS[mimic->kind].version);
}

void mimic_feed(Mimic *mimic, const uint8_t *bytes, size_t count, uint64_t now, Buffer *out)
{
    static const bool ENDS_SEQUENCE[256] = {['h'] = 1, ['l'] = 1, ['n'] = 1, ['c'] = 1, ['q'] = 1};
    uint8_t joined[MIMIC_HISTORY + PIECE];
    uint8_t *piece = joined + MIMIC_HISTORY;
    if (memmem(bytes, count, "[48;2;", 6) || memmem(bytes, count, "[38;2;", 6))
        mimic->true_color_at = now;
    while (count) {
        size_t size = MIN(count, (size_t)PIECE);
        memcpy(joined, mimic->history, MIMIC_HISTORY);
        memcpy(piece, bytes, size);
        for (size_t i = 0; i < size; i++)
            if (ENDS_SEQUENCE[piece[i]])
                take_sequence(mimic, piece + i + 1, mimic->bytes + i, now, out);
        memcpy(mimic->history, joined + size, MIMIC_HISTORY);
        mimic->bytes += size;
        bytes += size;
        count -= size;
    }
}
