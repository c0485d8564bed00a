/* What a vivid frame does for terminals that take the blocks from a font. */
#include "tests/support/unit.h"

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/term/encoder/glyphs.h"
#include "common/term/encoder/palette.h"
#include "tests/support/clips.h"
#include "tests/support/runner.h"
#include "tests/support/viewer.h"

enum { COLS = 120, ROWS = 40, PLENTY = 1 << 20, SKY = 0x3060C0, COL = 10, ROW = 5 };

static const Look BLOCKS = {COLORS_TRUE, GLYPHS_BLOCKS};

static Viewer open_viewer(bool vivid, Effort effort)
{
    EncoderSetup setup = {.cols = COLS,
                          .rows = ROWS,
                          .look = BLOCKS,
                          .savers = {.repeat = true, .erase = true, .shift = true},
                          .vivid = vivid,
                          .isa = isa_best()};
    Viewer viewer = viewer_open(setup, 0);
    encoder_set_effort(viewer.encoder, effort);
    return viewer;
}

/* The top left quadrant of one cell is white, and then the whole cell takes a colour. Returns which
 * of its neighbour on the left (1), itself (2) and that on the right (4) are drawn. */
static int drawn_over_a_dot(bool vivid, Color color)
{
    Clip clip = {.cols = COLS, .rows = ROWS};
    for (int i = 0; i < 2; i++)
        draw_fill_rect(clip_add_frame(&clip), 0, 0, COLS * CELL_WIDTH, ROWS * CELL_HEIGHT, SKY);
    draw_fill_rect(clip.frames, COL * CELL_WIDTH, ROW * CELL_HEIGHT, 1, 2, WHITE);
    draw_fill_rect(clip.frames + 1, COL * CELL_WIDTH, ROW * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT,
                   color);
    Viewer viewer = open_viewer(vivid, EFFORT_USUAL);
    assert_true(viewer_settle(&viewer, clip.frames, PLENTY, 40) > 0);
    viewer_show(&viewer, clip.frames + 1, PLENTY);

    Screen *empty = screen_create(COLS, ROWS);
    screen_feed(empty, viewer.frame.bytes, viewer.frame.size);
    int drawn = 0;
    for (int i = 0; i < 3; i++)
        drawn |= (screen_cell(empty, COL - 1 + i, ROW).bg != SCREEN_DEFAULT) << i;
    screen_destroy(empty);
    viewer_close(&viewer);
    clip_free(&clip);
    return drawn;
}

static void the_blank_that_a_glyph_touched_is_wiped_whatever_replaces_the_glyph(void **)
{
    assert_int_equal(drawn_over_a_dot(false, SKY), 2);
    assert_int_equal(drawn_over_a_dot(true, SKY), 1 | 2);
    assert_int_equal(drawn_over_a_dot(true, 0xC02020), 1 | 2);
}

/* The cells with a plain line of the background under their ink. */
static int hairlines_in(const Model *model)
{
    enum { PLAIN_DISTANCE = 3 * 24 * 24 };
    int count = 0;
    for (int i = 0; i < COLS * ROWS; i++) {
        Cell cell = model_cell(model, i % COLS, i / COLS);
        count += cell_kind(cell) == KIND_DOTS &&
                 (cell_shape(cell) & SHAPE_BOTTOM) == SHAPE_BOTTOM &&
                 color_distance(cell.ink, cell.paper) > PLAIN_DISTANCE;
    }
    return count;
}

/* In a frame of the runner, on average, once the first picture has sharpened. */
static double runner_hairlines(bool vivid, Effort effort)
{
    enum { SETTLING = 15, FRAMES = 60, TICKS = 4 };
    Rig rig;
    rig_open(&rig, "run", "7");
    Viewer viewer = open_viewer(vivid, effort);
    int count = 0;
    for (int i = -SETTLING; i < FRAMES; i++) {
        rig_step(&rig, TICKS);
        rig_draw(&rig, COLS, ROWS, BLOCKS);
        viewer_show(&viewer, &rig.canvas, USUAL_CELL_BYTES * COLS * ROWS);
        if (i >= 0) count += hairlines_in(encoder_model(viewer.encoder));
    }
    viewer_close(&viewer);
    rig_free(&rig);
    return (double)count / FRAMES;
}

static void the_runner_has_next_to_no_ink_along_the_bottom_of_a_cell(void **)
{
    assert_true(runner_hairlines(false, EFFORT_USUAL) > 20);
    for (Effort effort = 0; effort < EFFORT_COUNT; effort++)
        assert_in_range((int)runner_hairlines(true, effort), 0, 2);
}

static void mending_hairlines_comes_to_an_end(void **)
{
    Clip clips[] = {clip_flight(COLS, ROWS, 1, 1), clip_scroller(COLS, ROWS, 1, 1, 3)};
    for (size_t i = 0; i < COUNT_OF(clips); i++) {
        for (Effort effort = 0; effort < EFFORT_COUNT; effort++) {
            Viewer viewer = open_viewer(true, effort);
            assert_true(
                viewer_settle(&viewer, clips[i].frames, USUAL_CELL_BYTES * COLS * ROWS, 40) > 0);
            viewer_close(&viewer);
        }
        clip_free(&clips[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_blank_that_a_glyph_touched_is_wiped_whatever_replaces_the_glyph),
        cmocka_unit_test(the_runner_has_next_to_no_ink_along_the_bottom_of_a_cell),
        cmocka_unit_test(mending_hairlines_comes_to_an_end),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
