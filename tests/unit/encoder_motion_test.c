/* What motion compensation, routes and effort save. */
#include "tests/support/unit.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/term/encoder/palette.h"
#include "tests/support/clips.h"
#include "tests/support/viewer.h"

enum { COLS = 80, ROWS = 24, FRAMES = 40, PLENTY = 1 << 20 };

typedef struct {
    double bytes, error; /* for a frame after the first */
} Cost;

static double model_error(const Model *model, const Canvas *canvas)
{
    double error = 0;
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++) {
            Cell cell = model_cell(model, x / CELL_WIDTH, y / CELL_HEIGHT);
            bool inked = cell_shape(cell) >> (y % CELL_HEIGHT * CELL_WIDTH + x % CELL_WIDTH) & 1;
            error += color_distance(inked ? cell.ink : cell.paper,
                                    canvas->pixels[y * canvas->width + x]);
        }
    return error;
}

static Viewer open_viewer(bool shift, bool vivid, Effort effort)
{
    EncoderSetup setup = {.cols = COLS,
                          .rows = ROWS,
                          .look = {COLORS_TRUE, GLYPHS_BLOCKS},
                          .savers = {.repeat = true, .erase = true, .shift = shift},
                          .vivid = vivid,
                          .isa = isa_best()};
    Viewer viewer = viewer_open(setup, 0);
    encoder_set_effort(viewer.encoder, effort);
    return viewer;
}

static Cost play(const Clip *clip, bool shift, Effort effort, size_t budget)
{
    Viewer viewer = open_viewer(shift, false, effort);
    viewer_show(&viewer, clip->frames, budget);
    Cost cost = {};
    for (int i = 1; i < clip->count; i++) {
        viewer_show(&viewer, &clip->frames[i], budget);
        cost.bytes += (double)viewer.frame.size / (clip->count - 1);
        cost.error +=
            model_error(encoder_model(viewer.encoder), &clip->frames[i]) / (clip->count - 1);
    }
    viewer_close(&viewer);
    return cost;
}

/* A view of a landscape that wraps. It stands still at first, and then moves by so many pixels. */
static Clip clip_pan(int across, int down, int still_frames)
{
    Clip view = clip_flight(COLS, 2 * ROWS, 1, 1), clip = {.cols = COLS, .rows = ROWS};
    int width = COLS * CELL_WIDTH, height = ROWS * CELL_HEIGHT;
    const Color *ground = view.frames->pixels + width * height;
    for (int i = 0; i < FRAMES; i++) {
        Color *pixel = clip_add_frame(&clip)->pixels;
        int steps = MAX(i - still_frames, 0);
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                *pixel++ = ground[(y + steps * (height + down)) % height * width +
                                  (x + steps * (width + across)) % width];
    }
    clip_free(&view);
    return clip;
}

static void a_pan_in_any_direction_is_followed_from_its_first_frame(void **)
{
    static const int PANS[][2] = {{6, 0}, {-6, 0}, {0, 4}, {0, -8}, {4, 8}, {-10, -4}};
    for (size_t i = 0; i < COUNT_OF(PANS); i++) {
        Clip clip = clip_pan(PANS[i][0], PANS[i][1], FRAMES - 4);
        Cost moved = play(&clip, true, EFFORT_LOW, PLENTY),
             redrawn = play(&clip, false, EFFORT_LOW, PLENTY);
        assert_true(moved.bytes < redrawn.bytes * 0.4);
        assert_true(moved.error < redrawn.error * 1.02);
        clip_free(&clip);
    }
}

static void a_pan_by_part_of_a_cell_is_followed(void **)
{
    static const int PANS[][2] = {{5, 0}, {0, 3}};
    for (size_t i = 0; i < COUNT_OF(PANS); i++) {
        Clip clip = clip_pan(PANS[i][0], PANS[i][1], 0);
        assert_true(play(&clip, true, EFFORT_USUAL, 3000).error <
                    play(&clip, false, EFFORT_USUAL, 3000).error * 0.7);
        clip_free(&clip);
    }
}

static void flat_art_reuses_its_pens_across_rows(void **)
{
    Clip clip = clip_scroller(COLS, ROWS, 1, FRAMES, 3);
    Cost toured = play(&clip, true, EFFORT_USUAL, PLENTY),
         by_rows = play(&clip, true, EFFORT_LOW, PLENTY);
    assert_true(toured.bytes < by_rows.bytes * 0.75);
    assert_true(toured.error < by_rows.error * 1.02);
    clip_free(&clip);
}

static void softened_edges_sharpen_when_the_motion_stops(void **)
{
    Clip clip = clip_scroller(COLS, ROWS, 1, FRAMES, 3);
    const Canvas *last = &clip.frames[FRAMES - 1];
    Viewer moved = open_viewer(true, false, EFFORT_HIGH),
           fresh = open_viewer(true, false, EFFORT_HIGH);
    for (int i = 0; i < FRAMES; i++) viewer_show(&moved, &clip.frames[i], 1000);
    assert_true(viewer_settle(&moved, last, 1000, 200) > 0);
    assert_true(viewer_settle(&fresh, last, PLENTY, 200) > 0);
    assert_true(model_error(encoder_model(moved.encoder), last) <
                model_error(encoder_model(fresh.encoder), last) * 1.01);
    viewer_close(&moved);
    viewer_close(&fresh);
    clip_free(&clip);
}

/* The first cell of a row is compared with the word before it, which belongs to no cell. */
static void what_else_a_scratch_served_changes_no_byte(void **)
{
    Clip wide = clip_scroller(COLS, ROWS, 1, FRAMES, 4);
    for (int cols = COLS - 15; cols < COLS - 8; cols++) {
        Clip clip = clip_scroller(cols, ROWS, 1, FRAMES, 4);
        Viewer other = open_viewer(true, true, EFFORT_USUAL);
        EncoderSetup setup = other.setup;
        setup.cols = cols;
        Viewer alone = viewer_open(setup, 0), sharing = viewer_open(setup, 0);
        for (int i = 0; i < FRAMES; i++) {
            other.frame.size = 0;
            encoder_encode(other.encoder, sharing.scratch, &wide.frames[i], PLENTY, &other.frame);
            viewer_show(&alone, &clip.frames[i], 1000);
            viewer_show(&sharing, &clip.frames[i], 1000);
            assert_int_equal(alone.frame.size, sharing.frame.size);
            assert_memory_equal(alone.frame.bytes, sharing.frame.bytes, alone.frame.size);
        }
        viewer_close(&other);
        viewer_close(&alone);
        viewer_close(&sharing);
        clip_free(&clip);
    }
    clip_free(&wide);
}

static void low_effort_costs_only_a_little_of_the_picture(void **)
{
    Clip clip = clip_flight(COLS, ROWS, 1, FRAMES);
    double errors[EFFORT_COUNT];
    for (Effort effort = 0; effort < EFFORT_COUNT; effort++)
        errors[effort] = play(&clip, true, effort, 3000).error;
    assert_true(errors[EFFORT_HIGH] < errors[EFFORT_LOW]);
    assert_true(errors[EFFORT_USUAL] < errors[EFFORT_LOW]);
    assert_true(errors[EFFORT_LOW] < errors[EFFORT_HIGH] * 1.25);
    clip_free(&clip);
}

static int holes_in(const Screen *screen)
{
    int holes = 0;
    for (int cell = 0; cell < COLS * ROWS; cell++)
        holes += screen_cell(screen, cell % COLS, cell / COLS).bg == SCREEN_DEFAULT;
    return holes;
}

/* The most cells with no colour that a terminal shows while it reads a sideways pan. */
static int most_holes(bool vivid)
{
    enum { PIECE = 16 };
    Clip clip = clip_pan(6, 0, FRAMES - 2);
    Viewer viewer = open_viewer(true, vivid, EFFORT_USUAL);
    Screen *slow = screen_create(COLS, ROWS);
    for (int i = 0; i < FRAMES - 1; i++) {
        viewer_show(&viewer, &clip.frames[i], PLENTY);
        screen_feed(slow, viewer.frame.bytes, viewer.frame.size);
    }
    viewer_show(&viewer, &clip.frames[FRAMES - 1], PLENTY);
    int most = 0;
    for (size_t at = 0; at < viewer.frame.size; at += PIECE) {
        screen_feed(slow, viewer.frame.bytes + at, MIN(PIECE, viewer.frame.size - at));
        most = MAX(most, holes_in(slow));
    }
    screen_destroy(slow);
    viewer_close(&viewer);
    clip_free(&clip);
    return most;
}

static void a_vivid_frame_patches_each_hole_before_it_makes_the_next(void **)
{
    assert_in_range(most_holes(false), 3 * ROWS / 2, 3 * ROWS);
    assert_in_range(most_holes(true), 0, 3);
}

static int frames_with_splices(const Clip *clip, bool vivid)
{
    Viewer viewer = open_viewer(true, vivid, EFFORT_USUAL);
    int count = 0;
    for (int i = 0; i < clip->count; i++) {
        viewer_show(&viewer, &clip->frames[i], 3000);
        count += memchr(viewer.frame.bytes, 'P', viewer.frame.size) != nullptr;
    }
    viewer_close(&viewer);
    return count;
}

static void a_vivid_shaded_picture_is_not_moved_by_about_the_right_distance(void **)
{
    Clip clip = clip_pan(5, 0, 0);
    assert_in_range(frames_with_splices(&clip, false), FRAMES / 2, FRAMES);
    assert_int_equal(frames_with_splices(&clip, true), 0);
    clip_free(&clip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pan_in_any_direction_is_followed_from_its_first_frame),
        cmocka_unit_test(a_pan_by_part_of_a_cell_is_followed),
        cmocka_unit_test(flat_art_reuses_its_pens_across_rows),
        cmocka_unit_test(softened_edges_sharpen_when_the_motion_stops),
        cmocka_unit_test(a_vivid_frame_patches_each_hole_before_it_makes_the_next),
        cmocka_unit_test(a_vivid_shaded_picture_is_not_moved_by_about_the_right_distance),
        cmocka_unit_test(what_else_a_scratch_served_changes_no_byte),
        cmocka_unit_test(low_effort_costs_only_a_little_of_the_picture),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
