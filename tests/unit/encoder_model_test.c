/* Whatever the encoder is given, an independent terminal ends up showing what its model says. */
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/canvas/label.h"
#include "common/term/encoder/glyphs.h"
#include "tests/support/viewer.h"
#include "tests/support/viewing.h"

enum { CASES = 300, FRAMES = 14 };

static bool one_in(Random *random, int count)
{
    return random_between(random, 1, count) == 1;
}

static Color any_color(Random *random)
{
    return (Color)random_next(random) & COLOR_BITS;
}

static void paint_patch(Canvas *canvas, Random *random, bool whole)
{
    int left = whole ? 0 : random_between(random, 0, canvas->width - 1);
    int top = whole ? 0 : random_between(random, 0, canvas->height - 1);
    int right = whole ? canvas->width : random_between(random, left + 1, canvas->width);
    int bottom = whole ? canvas->height : random_between(random, top + 1, canvas->height);
    Color a = any_color(random), b = any_color(random), flag = one_in(random, 6) ? COLOR_VITAL : 0;
    int style = random_between(random, 0, 4);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            const Color styles[] = {a, any_color(random), one_in(random, 2) ? a : b,
                                    color_mix(a, b, 256 * x / right), x / 7 % 2 ? a : b};
            canvas->pixels[y * canvas->width + x] = styles[style] | flag;
        }
}

/* Moves a band of the picture, as a scrolling game does: mostly by whole cells, sometimes by an odd
 * number of pixels, and sometimes up or down as well. */
static void slide(Canvas *canvas, Random *random)
{
    int across = random_between(random, -MOTION_MAX, MOTION_MAX) * CELL_WIDTH + one_in(random, 4);
    int down = one_in(random, 2) ? random_between(random, -2, 2) * CELL_HEIGHT : 0;
    if (down && one_in(random, 2)) across = 0;
    int left = random_between(random, 0, 3) * CELL_WIDTH;
    int right = canvas->width - random_between(random, 0, 1) * 3 * CELL_WIDTH;
    int count = right - left - abs(across), top = random_between(random, 0, 1) * CELL_HEIGHT;
    int lines = canvas->height - random_between(random, 0, 1) * CELL_HEIGHT - top - abs(down);
    for (int i = 0; count > 0 && i < lines; i++) {
        int y = top + MAX(-down, 0) + (down > 0 ? lines - 1 - i : i);
        Color *from = canvas->pixels + y * canvas->width + left + MAX(-across, 0);
        memmove(from + down * canvas->width + across, from, (size_t)count * sizeof *from);
    }
}

static void change_picture(Canvas *canvas, Random *random)
{
    if (one_in(random, 2)) slide(canvas, random);
    for (int i = random_between(random, 0, 2); i > 0; i--) paint_patch(canvas, random, false);
    if (one_in(random, 3))
        memset(canvas->text, 0, (size_t)canvas->cols * canvas->rows * sizeof *canvas->text);
    LabelStyle style = {.fg = any_color(random),
                        .bg = one_in(random, 2) ? COLOR_CLEAR : any_color(random)};
    if (one_in(random, 2))
        label_print(canvas, random_between(random, -9, canvas->cols),
                    random_between(random, 0, canvas->rows - 1), style, "%c -------       ~",
                    random_between(random, ' ', '~'));
}

static void assert_draws_shape(uint32_t code, CellKind kind, unsigned shape)
{
    uint8_t rows[VIEWING_GRID_HEIGHT];
    assert_true(viewing_glyph(code, rows));
    int bands = kind == KIND_SEXTANTS ? 3 : CELL_HEIGHT;
    for (int y = 0; y < VIEWING_GRID_HEIGHT; y++) {
        unsigned pair = shape >> y * bands / VIEWING_GRID_HEIGHT * CELL_WIDTH;
        assert_int_equal(rows[y], (pair & 1 ? 0x0F : 0) | (pair & 2 ? 0xF0 : 0));
    }
}

static bool set_has(GlyphSet glyphs, uint32_t code)
{
    if (code == ' ') return true;
    if (glyphs == GLYPHS_ASCII) return code > ' ' && code <= '~';
    if (glyphs == GLYPHS_HALF) return code == U'▀' || code == U'▄';
    if (code >= U'▀' && code <= U'▟') return true;
    return glyphs == GLYPHS_SEXTANTS ? code >= 0x1FB00 && code <= 0x1FB3B
                                     : glyphs == GLYPHS_OCTANTS;
}

static bool depth_has(ColorDepth depth, uint32_t pen, uint32_t ansi_count)
{
    if (depth == COLORS_NONE) return pen == SCREEN_DEFAULT;
    if (depth == COLORS_TRUE) return pen <= COLOR_BITS;
    uint32_t index = pen - SCREEN_INDEXED;
    return depth == COLORS_16 ? index < ansi_count : index >= 16 && index < 256;
}

static void assert_cell_matches(ScreenCell seen, Cell cell, Look look)
{
    CellKind kind = cell_kind(cell);
    assert_int_not_equal(kind, KIND_UNKNOWN);
    if (kind == KIND_DOTS || kind == KIND_SEXTANTS)
        assert_draws_shape(seen.code, kind, cell_shape(cell));
    else
        assert_int_equal(seen.code, cell_shape(cell) ? cell_shape(cell) : ' ');
    assert_true(kind == KIND_TEXT || set_has(look.glyphs, seen.code));

    Color fg = viewing_color(seen.fg, 0xFFFFFF), bg = viewing_color(seen.bg, 0);
    assert_true(depth_has(look.colors, seen.bg, 8));
    assert_int_equal(seen.reverse ? fg : bg, cell.paper & COLOR_BITS);
    if (!cell_shape(cell)) return;
    assert_true(depth_has(look.colors, seen.fg, 16));
    assert_int_equal(seen.reverse ? bg : fg, cell.ink & COLOR_BITS);
}

static void assert_screen_matches(const Viewer *viewer, const Canvas *canvas, int margin)
{
    const EncoderSetup *setup = &viewer->setup;
    for (int row = -setup->top; row < setup->rows + margin; row++)
        for (int col = -setup->left; col < setup->cols + margin; col++) {
            ScreenCell seen = screen_cell(viewer->screen, setup->left + col, setup->top + row);
            if (row < 0 || col < 0 || row >= setup->rows || col >= setup->cols) {
                assert_true(seen.code == ' ' && seen.bg == SCREEN_DEFAULT);
                continue;
            }
            Cell cell = model_cell(encoder_model(viewer->encoder), col, row);
            assert_cell_matches(seen, cell, setup->look);
            char letter = canvas->text[row * canvas->cols + col].letter;
            assert_int_equal(cell_kind(cell) == KIND_TEXT ? seen.code : 0, letter);
        }
    assert_int_equal(screen_modes(viewer->screen).scrolled_lines, 0);
}

/* Moves the cursor and changes the pens, and sometimes writes over a row. */
static void disturb(Viewer *viewer, Random *random)
{
    char text[64];
    int row = random_between(random, 0, viewer->setup.rows - 1);
    bool spoils = one_in(random, 4);
    int size = snprintf(text, sizeof text, "\033[%d;%dH\033[35;46m%s", viewer->setup.top + row + 1,
                        viewer->setup.left + 1, spoils ? "?" : "");
    screen_feed(viewer->screen, text, (size_t)size);
    if (spoils) encoder_forget_row(viewer->encoder, row);
}

static EncoderSetup any_setup(Random *random, Isa isa)
{
    EncoderSetup setup = {.isa = isa};
    bool wide = one_in(random, 20), tall = !wide && one_in(random, 40);
    setup.cols = random_between(random, 1, wide ? ENCODER_COLS_MAX : 50);
    setup.rows = random_between(random, 1, tall ? ENCODER_ROWS_MAX : 12);
    setup.left = one_in(random, 2) ? 0 : random_between(random, 1, 12);
    setup.top = one_in(random, 2) ? 0 : random_between(random, 1, 3);
    setup.look.colors = (ColorDepth)random_between(random, 0, COLORS_COUNT - 1);
    setup.look.glyphs = (GlyphSet)random_between(random, 0, GLYPHS_COUNT - 1);
    setup.savers.repeat = one_in(random, 2);
    setup.savers.erase = one_in(random, 2);
    setup.savers.shift = one_in(random, 2);
    setup.vivid = one_in(random, 2);
    return setup;
}

/* The last bytes of the sequences that only `shift` allows: DCH, ICH, DL or RI, IL, CUU, CUD, VT.
 */
static const char SHIFT_ENDINGS[] = "P@MLAB\v";

static void count_shift_sequences(const Viewer *viewer, int *counts)
{
    bool in_sequence = false;
    for (size_t i = 0; i < viewer->frame.size; i++) {
        char byte = (char)viewer->frame.bytes[i];
        const char *ending = strchr(SHIFT_ENDINGS, byte);
        if (ending && (in_sequence || byte == '\v')) {
            assert_true(viewer->setup.savers.shift);
            counts[ending - SHIFT_ENDINGS]++;
        }
        in_sequence = byte == '\033' || (in_sequence && (byte == '[' || byte < '@'));
    }
}

static void play_case(Isa isa, int seed, int *counts)
{
    Random random = random_start((uint64_t)seed, isa);
    EncoderSetup setup = any_setup(&random, isa);
    int margin = random_between(&random, 0, 2);
    Viewer viewer = viewer_open(setup, margin);
    Canvas canvas = {};
    assert_true(canvas_begin(&canvas, setup.cols, setup.rows, setup.look));
    paint_patch(&canvas, &random, true);
    size_t budget = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        change_picture(&canvas, &random);
        disturb(&viewer, &random);
        if (frame % 4 == 0) budget = (size_t)1 << random_between(&random, 0, 22) >> 1;
        encoder_set_effort(viewer.encoder, (Effort)random_between(&random, 0, EFFORT_COUNT - 1));
        EncodeResult result = viewer_show(&viewer, &canvas, budget);
        assert_true(frame > 0 || result == ENCODE_CHANGED);
        count_shift_sequences(&viewer, counts);
        if (result != ENCODE_WAITING) assert_screen_matches(&viewer, &canvas, margin);
    }
    canvas_free(&canvas);
    viewer_close(&viewer);
}

static void the_screen_equals_the_model(void **)
{
    int counts[sizeof SHIFT_ENDINGS] = {};
    for (Isa isa = 0; isa < ISA_COUNT; isa++)
        for (int seed = 0; isa_supported(isa) && seed < CASES; seed++) play_case(isa, seed, counts);
    for (size_t i = 0; SHIFT_ENDINGS[i]; i++) assert_true(counts[i] > 10);
}

static void every_shape_has_the_character_that_draws_it(void **)
{
    for (unsigned shape = 0; shape < SHAPE_COUNT; shape++)
        assert_draws_shape(glyph_code(KIND_DOTS, shape), KIND_DOTS, shape);
    for (unsigned shape = 0; shape < SEXTANT_COUNT; shape++)
        assert_draws_shape(glyph_code(KIND_SEXTANTS, shape), KIND_SEXTANTS, shape);
}

/* BLOCK OCTANT-3 is U+1CD00, and so on. */
static void glyphs_agree_with_their_unicode_names(void **)
{
    static const struct {
        CellKind kind;
        uint32_t code;
        const char *name;
    } NAMED[] = {
        {KIND_DOTS, 0x1CD00, "3"},        {KIND_DOTS, 0x1CD01, "23"},
        {KIND_DOTS, 0x1CD09, "5"},        {KIND_DOTS, 0x1CDE5, "2345678"},
        {KIND_SEXTANTS, 0x1FB00, "1"},    {KIND_SEXTANTS, 0x1FB13, "35"},
        {KIND_SEXTANTS, 0x1FB14, "235"},  {KIND_SEXTANTS, 0x1FB27, "146"},
        {KIND_SEXTANTS, 0x1FB28, "1246"}, {KIND_SEXTANTS, 0x1FB3B, "23456"},
    };
    for (size_t i = 0; i < COUNT_OF(NAMED); i++) {
        unsigned shape = 0;
        for (const char *digit = NAMED[i].name; *digit; digit++) shape |= 1u << (*digit - '1');
        assert_int_equal(glyph_code(NAMED[i].kind, shape), NAMED[i].code);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_screen_equals_the_model),
        cmocka_unit_test(every_shape_has_the_character_that_draws_it),
        cmocka_unit_test(glyphs_agree_with_their_unicode_names),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
