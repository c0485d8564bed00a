/* What a viewer gets: exact text, fresh vital pixels, a still picture at its best, and each look.
 */
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/canvas/draw.h"
#include "common/canvas/label.h"
#include "tests/support/clips.h"
#include "tests/support/viewer.h"
#include "tests/support/viewing.h"

enum { COLS = 48, ROWS = 12, FRAMES = 30, PLENTY = 1 << 20, SETTLING_CALLS = 60 };

static Viewer open_look(ColorDepth colors, GlyphSet glyphs)
{
    EncoderSetup setup = {.cols = COLS, .rows = ROWS, .look = {colors, glyphs}, .isa = isa_best()};
    return viewer_open(setup, 0);
}

static Clip flat_clip(Color color)
{
    Clip clip = {.cols = COLS, .rows = ROWS};
    Canvas *canvas = clip_add_frame(&clip);
    draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, color);
    return clip;
}

static void text_is_exact_at_a_starved_rate(void **)
{
    Clip clip = clip_flight(COLS, ROWS, 1, FRAMES);
    Viewer viewer = open_look(COLORS_TRUE, GLYPHS_BLOCKS);
    int shown = 0;
    for (int i = 0; i < FRAMES; i++) {
        LabelStyle style = {.fg = 0x808080 + i, .bg = 0x404040 + i};
        label_print(&clip.frames[i], COLS - 2, ROWS - 1, style, "%02d", i);
        if (viewer_show(&viewer, &clip.frames[i], 150) != ENCODE_CHANGED) continue;
        ScreenCell corner = screen_cell(viewer.screen, COLS - 1, ROWS - 1);
        assert_int_equal(corner.code, '0' + i % 10);
        assert_int_equal(corner.fg, style.fg);
        assert_int_equal(corner.bg, style.bg);
        shown++;
    }
    assert_in_range(shown, FRAMES / 2, FRAMES);
    assert_int_equal(screen_modes(viewer.screen).scrolled_lines, 0);
    viewer_close(&viewer);
    clip_free(&clip);
}

static void a_vivid_still_picture_settles_in_every_look(void **)
{
    for (uint64_t seed = 1; seed <= 2; seed++) {
        Clip clip = clip_flight(120, 40, seed, 1);
        for (int look = 0; look < COLORS_COUNT * GLYPHS_COUNT; look++) {
            EncoderSetup setup = {.cols = clip.cols,
                                  .rows = clip.rows,
                                  .look = {look % COLORS_COUNT, look / COLORS_COUNT},
                                  .vivid = true,
                                  .isa = isa_best()};
            Viewer viewer = viewer_open(setup, 0);
            assert_true(viewer_settle(&viewer, clip.frames, PLENTY, SETTLING_CALLS) > 0);
            viewer_close(&viewer);
        }
        clip_free(&clip);
    }
}

/* In 16 colours these pens cannot be swapped, so the glyph keeps its hairline. */
static void a_hairline_that_cannot_be_removed_is_not_drawn_again_and_again(void **)
{
    Clip clip = clip_flight(73, 23, 10154, 6);
    EncoderSetup setup = {.cols = clip.cols,
                          .rows = clip.rows,
                          .look = {COLORS_16, GLYPHS_BLOCKS},
                          .vivid = true,
                          .isa = isa_best()};
    Viewer viewer = viewer_open(setup, 0);
    assert_true(viewer_settle(&viewer, &clip.frames[5], 170, 3 * SETTLING_CALLS) > 0);
    viewer_close(&viewer);
    clip_free(&clip);
}

static void a_clear_background_follows_the_picture_loosely_then_exactly(void **)
{
    Clip clip = flat_clip(0x406080);
    Canvas *canvas = clip.frames;
    Viewer viewer = open_look(COLORS_TRUE, GLYPHS_BLOCKS);
    label_print(canvas, 3, 3, (LabelStyle){.fg = 0xFFFFFF, .bg = COLOR_CLEAR}, "a");
    viewer_show(&viewer, canvas, 2000);
    draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, 0x426080);
    viewer_show(&viewer, canvas, 2000);
    assert_int_equal(screen_cell(viewer.screen, 3, 3).bg, 0x406080);
    assert_in_range(viewer_settle(&viewer, canvas, 2000, SETTLING_CALLS), 1, SETTLING_CALLS);
    assert_int_equal(screen_cell(viewer.screen, 3, 3).bg, 0x426080);
    viewer_close(&viewer);
    clip_free(&clip);
}

static void text_can_be_read_with_few_colours(void **)
{
    Clip clip = flat_clip(0x808080);
    Random random = random_start(1, 0);
    for (int i = 0; i < COLS * ROWS; i++) {
        Color fg = (Color)random_next(&random) & COLOR_BITS;
        clip.frames->text[i] = (TextCell){'x', fg, i % 3 ? fg ^ 0x101010 : COLOR_CLEAR};
    }
    for (ColorDepth depth = COLORS_NONE; depth < COLORS_TRUE; depth++) {
        Viewer viewer = open_look(depth, GLYPHS_ASCII);
        viewer_show(&viewer, clip.frames, PLENTY);
        for (int i = 0; i < COLS * ROWS; i++) {
            ScreenCell cell = screen_cell(viewer.screen, i % COLS, i / COLS);
            int contrast = color_luma(viewing_color(cell.fg, 0xFFFFFF)) -
                           color_luma(viewing_color(cell.bg, 0));
            assert_in_range(abs(contrast), 24, 255);
        }
        viewer_close(&viewer);
    }
    clip_free(&clip);
}

/* The sprite is faint and the picture busy, so nothing but the flag can earn it its bytes. */
static void vital_pixels_are_never_stale_and_leave_no_trail(void **)
{
    enum { ROW = 1, LANE = 0x506070, SPRITE = 0x586878 };
    Clip clip = clip_flight(COLS, ROWS, 2, FRAMES);
    Viewer viewer = open_look(COLORS_TRUE, GLYPHS_BLOCKS);
    for (int i = 0; i < FRAMES; i++) {
        Canvas *canvas = &clip.frames[i];
        draw_fill_rect(canvas, 0, ROW * CELL_HEIGHT, canvas->width, CELL_HEIGHT, LANE);
        draw_fill_rect(canvas, 3 * i, ROW * CELL_HEIGHT, 1, 2, SPRITE | COLOR_VITAL);
        if (viewer_show(&viewer, canvas, 400) != ENCODE_CHANGED) continue;
        assert_true(viewing_cell_error(viewer.screen, canvas, 3 * i / CELL_WIDTH, ROW) < 3);
        if (i > 5)
            assert_true(viewing_cell_error(viewer.screen, canvas, 3 * (i - 1) / CELL_WIDTH, ROW) <
                        3);
    }
    viewer_close(&viewer);
    clip_free(&clip);
}

/* Paints each cell in two colours, in a shape that the glyph set has. */
static void paint_drawable(Canvas *canvas, GlyphSet glyphs)
{
    static const uint8_t BLOCKS[] = {0x00, 0x0F, 0x05, 0x0A, 0x50, 0xA0, 0x55, 0xA5, 0xC0, 0xFC};
    Random random = random_start(3, glyphs);
    for (int cell = 0; cell < COLS * ROWS; cell++) {
        uint64_t pens = random_next(&random);
        int shape = BLOCKS[random_between(&random, 0, glyphs == GLYPHS_HALF ? 1 : 9)];
        if (glyphs == GLYPHS_OCTANTS) shape = random_between(&random, 0, 255);
        for (int dot = 0; dot < CELL_DOTS; dot++)
            draw_fill_rect(canvas, cell % COLS * CELL_WIDTH + dot % CELL_WIDTH,
                           cell / COLS * CELL_HEIGHT + dot / CELL_WIDTH, 1, 1,
                           (Color)(pens >> (shape >> dot & 1) * 32) & COLOR_BITS);
    }
}

static void a_still_picture_becomes_exact_if_the_glyphs_can_draw_it(void **)
{
    Clip clip = flat_clip(0);
    for (GlyphSet glyphs = GLYPHS_HALF; glyphs < GLYPHS_COUNT; glyphs++) {
        paint_drawable(clip.frames, glyphs);
        Viewer viewer = open_look(COLORS_TRUE, glyphs);
        assert_in_range(viewer_settle(&viewer, clip.frames, 2000, 100), 10, 100);
        assert_true(viewing_error(viewer.screen, clip.frames) == 0);
        viewer_close(&viewer);
    }
    clip_free(&clip);
}

static void every_look_settles_and_wakes_for_a_change(void **)
{
    for (int look = 0; look < COLORS_COUNT * GLYPHS_COUNT; look++) {
        Clip clip = clip_flight(COLS, ROWS, 1, 1);
        Viewer viewer = open_look(look % COLORS_COUNT, look / COLORS_COUNT);
        assert_in_range(viewer_settle(&viewer, clip.frames, 3000, SETTLING_CALLS), 2,
                        SETTLING_CALLS);
        assert_int_equal(viewer_show(&viewer, clip.frames, PLENTY), ENCODE_SETTLED);
        draw_fill_rect(clip.frames, 0, 0, CELL_WIDTH, CELL_HEIGHT, 0);
        assert_int_equal(viewer_show(&viewer, clip.frames, 3000), ENCODE_CHANGED);
        assert_in_range(viewer.frame.size, 1, 70);
        assert_true(viewing_cell_error(viewer.screen, clip.frames, 0, 0) == 0);
        viewer_close(&viewer);
        clip_free(&clip);
    }
}

static void finer_glyphs_give_a_truer_picture(void **)
{
    Clip clip = clip_flight(COLS, ROWS, 1, 1);
    double coarser = 1e9;
    for (GlyphSet glyphs = GLYPHS_HALF; glyphs < GLYPHS_COUNT; glyphs++) {
        Viewer viewer = open_look(COLORS_TRUE, glyphs);
        viewer_settle(&viewer, clip.frames, PLENTY, SETTLING_CALLS);
        double error = viewing_error(viewer.screen, clip.frames);
        assert_true(error < coarser);
        coarser = error;
        viewer_close(&viewer);
    }
    clip_free(&clip);
}

/* The colour of the most colourful pen that a flat picture gets in its first cell. */
static Color hue_shown(Color color, ColorDepth depth)
{
    Clip clip = flat_clip(color);
    EncoderSetup setup = {
        .cols = COLS, .rows = ROWS, .look = {depth, GLYPHS_BLOCKS}, .vivid = true};
    Viewer viewer = viewer_open(setup, 0);
    viewer_settle(&viewer, clip.frames, PLENTY, SETTLING_CALLS);
    ScreenCell cell = screen_cell(viewer.screen, 0, 0);
    Color bg = viewing_color(cell.bg, 0);
    viewer_close(&viewer);
    clip_free(&clip);
    return cell.code == ' ' || bg % 0x010101 ? bg : viewing_color(cell.fg, 0);
}

static void muted_colours_keep_their_hue(void **)
{
    for (ColorDepth depth = COLORS_16; depth <= COLORS_256; depth++) {
        Color forest = hue_shown(0x385C38, depth), sea = hue_shown(0x405880, depth);
        assert_true(color_green(forest) > MAX(color_red(forest), color_blue(forest)));
        assert_true(color_blue(sea) > MAX(color_red(sea), color_green(sea)));
    }
}

static void pure_hues_and_greys_come_through_plain(void **)
{
    static const Color XTERM[] = {0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD,
                                  0x00CDCD, 0xE5E5E5, 0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00,
                                  0x0000FF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
    Clip clip = flat_clip(0);
    for (int i = 0; i < 16; i++)
        draw_fill_rect(clip.frames, i * CELL_WIDTH, 0, CELL_WIDTH, CELL_HEIGHT, XTERM[i]);
    Viewer viewer = open_look(COLORS_16, GLYPHS_BLOCKS);
    viewer_settle(&viewer, clip.frames, PLENTY, SETTLING_CALLS);
    for (int i = 0; i < 16; i++) {
        ScreenCell cell = screen_cell(viewer.screen, i, 0);
        assert_int_equal(cell.code, i < 8 ? ' ' : U'█');
        assert_int_equal(i < 8 ? cell.bg : cell.fg, SCREEN_INDEXED | i);
    }
    viewer_close(&viewer);
    clip_free(&clip);
}

static void plain_ascii_has_a_ramp_and_edges(void **)
{
    Clip clip = flat_clip(0);
    draw_fill_rect(clip.frames, 5, 0, 20, 10, 0xFFFFFF);
    draw_fill_rect(clip.frames, 40, 0, 20, 20, 0x808080);
    Viewer viewer = open_look(COLORS_NONE, GLYPHS_ASCII);
    viewer_show(&viewer, clip.frames, PLENTY);
    assert_int_equal(screen_cell(viewer.screen, 0, 0).code, ' ');
    assert_int_equal(screen_cell(viewer.screen, 2, 0).code, '|');
    assert_int_equal(screen_cell(viewer.screen, 5, 0).code, '@');
    assert_int_equal(screen_cell(viewer.screen, 5, 2).code, '-');
    assert_int_equal(screen_cell(viewer.screen, 25, 0).code, '=');
    viewer_close(&viewer);
    clip_free(&clip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_exact_at_a_starved_rate),
        cmocka_unit_test(a_vivid_still_picture_settles_in_every_look),
        cmocka_unit_test(a_hairline_that_cannot_be_removed_is_not_drawn_again_and_again),
        cmocka_unit_test(a_clear_background_follows_the_picture_loosely_then_exactly),
        cmocka_unit_test(text_can_be_read_with_few_colours),
        cmocka_unit_test(vital_pixels_are_never_stale_and_leave_no_trail),
        cmocka_unit_test(a_still_picture_becomes_exact_if_the_glyphs_can_draw_it),
        cmocka_unit_test(every_look_settles_and_wakes_for_a_change),
        cmocka_unit_test(finer_glyphs_give_a_truer_picture),
        cmocka_unit_test(muted_colours_keep_their_hue),
        cmocka_unit_test(pure_hues_and_greys_come_through_plain),
        cmocka_unit_test(plain_ascii_has_a_ramp_and_edges),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
