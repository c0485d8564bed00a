#include "tests/support/viewing.h"

#include <math.h>
#include <string.h>

#include "common/base/numbers.h"

enum { WIDTH = VIEWING_GRID_WIDTH, HEIGHT = VIEWING_GRID_HEIGHT };

/* Characters that are made of octants but stand outside that range, with the octants that they
 * fill, numbered from 1 row by row as in Unicode's names. */
static const struct {
    uint32_t code;
    const char *octants;
} MOSAICS[] = {
    {' ', ""},          {U'▀', "1234"},   {U'▂', "78"},     {U'▄', "5678"},   {U'▆', "345678"},
    {U'█', "12345678"}, {U'▌', "1357"},   {U'▐', "2468"},   {U'▖', "57"},     {U'▗', "68"},
    {U'▘', "13"},       {U'▙', "135678"}, {U'▚', "1368"},   {U'▛', "123457"}, {U'▜', "123468"},
    {U'▝', "24"},       {U'▞', "2457"},   {U'▟', "245678"}, {0x1FB82, "12"},  {0x1FB85, "123456"},
    {0x1FBE6, "35"},    {0x1FBE7, "46"},  {0x1CEA8, "1"},   {0x1CEAB, "2"},   {0x1CEA3, "7"},
    {0x1CEA0, "8"},
};

static int mosaic_bits(size_t index)
{
    int bits = 0;
    for (const char *digit = MOSAICS[index].octants; *digit; digit++) bits |= 1 << (*digit - '1');
    return bits;
}

/* Returns -1 for any other character. */
static int octant_bits(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(MOSAICS); i++)
        if (MOSAICS[i].code == code) return mosaic_bits(i);
    bool elsewhere[256] = {};
    for (size_t i = 0; i < COUNT_OF(MOSAICS); i++) elsewhere[mosaic_bits(i)] = true;
    uint32_t next = 0x1CD00;
    for (int bits = 0; bits < 256; bits++)
        if (!elsewhere[bits] && next++ == code) return bits;
    return -1;
}

static void fill_bands(uint8_t rows[HEIGHT], int bits, int bands)
{
    for (int y = 0; y < HEIGHT; y++) {
        int pair = bits >> y * bands / HEIGHT * 2;
        rows[y] = (uint8_t)((pair & 1) * 0x0F | (pair >> 1 & 1) * 0xF0);
    }
}

bool viewing_glyph(uint32_t code, uint8_t rows[HEIGHT])
{
    memset(rows, 0, HEIGHT);
    if (code >= U'▁' && code <= U'▇') {
        int height = (int)(code - U'▁' + 1) * HEIGHT / 8;
        memset(rows + HEIGHT - height, 0xFF, (size_t)height);
    } else if (code >= U'▉' && code <= U'▏') {
        memset(rows, 0x7F >> (code - U'▉'), HEIGHT);
    } else if (code == U'▔') {
        memset(rows, 0xFF, HEIGHT / 8);
    } else if (code == U'▕') {
        memset(rows, 0x80, HEIGHT);
    } else if (code >= 0x1FB00 && code <= 0x1FB3B) {
        /* After every twenty, the series skips one of the two upright halves. */
        int rank = (int)(code - 0x1FB00);
        fill_bands(rows, rank + 1 + rank / 20, 3);
    } else {
        int bits = octant_bits(code);
        if (bits < 0) return false;
        fill_bands(rows, bits, 4);
    }
    return true;
}

Color viewing_color(uint32_t pen, Color otherwise)
{
    static const Color VGA[] = {0x000000, 0xAA0000, 0x00AA00, 0xAAAA00, 0x0000AA, 0xAA00AA,
                                0x00AAAA, 0xAAAAAA, 0x555555, 0xFF5555, 0x55FF55, 0xFFFF55,
                                0x5555FF, 0xFF55FF, 0x55FFFF, 0xFFFFFF};
    static const int LEVELS[] = {0x00, 0x5F, 0x87, 0xAF, 0xD7, 0xFF};
    if (pen == SCREEN_DEFAULT) return otherwise;
    if (!(pen & SCREEN_INDEXED)) return pen;
    int index = (int)(pen & 0xFF), cube = index - 16;
    if (index < 16) return VGA[index];
    if (index >= 232) return (Color)(8 + 10 * (index - 232)) * 0x010101;
    return color_rgb(LEVELS[cube / 36], LEVELS[cube / 6 % 6], LEVELS[cube % 6]);
}

static int squared_error(Color a, Color b)
{
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int difference = (int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF);
        sum += difference * difference;
    }
    return sum;
}

double viewing_cell_error(const Screen *screen, const Canvas *canvas, int col, int row)
{
    enum { DOT_ROWS = HEIGHT / CELL_HEIGHT, DOT_AREA = DOT_ROWS * WIDTH / CELL_WIDTH };
    ScreenCell cell = screen_cell(screen, col, row);
    uint8_t rows[HEIGHT];
    if (!viewing_glyph(cell.code, rows)) return INFINITY;
    Color fg = viewing_color(cell.fg, 0xFFFFFF), bg = viewing_color(cell.bg, 0);
    double sum = 0;
    for (int y = 0; y < CELL_HEIGHT; y++)
        for (int x = 0; x < CELL_WIDTH; x++) {
            int inked = 0;
            for (int i = 0; i < DOT_ROWS; i++)
                inked += __builtin_popcount(rows[y * DOT_ROWS + i] & (x ? 0xF0 : 0x0F));
            Color wanted =
                canvas->pixels[(row * CELL_HEIGHT + y) * canvas->width + col * CELL_WIDTH + x];
            if (cell.reverse) inked = DOT_AREA - inked;
            sum +=
                inked * squared_error(fg, wanted) + (DOT_AREA - inked) * squared_error(bg, wanted);
        }
    return sum / (3 * WIDTH * HEIGHT);
}

double viewing_error(const Screen *screen, const Canvas *canvas)
{
    double sum = 0;
    int count = 0;
    for (int row = 0; row < canvas->rows; row++)
        for (int col = 0; col < canvas->cols; col++) {
            double error = viewing_cell_error(screen, canvas, col, row);
            if (canvas->text[row * canvas->cols + col].letter || isinf(error)) continue;
            sum += error;
            count++;
        }
    return sum / MAX(count, 1);
}
