/* What the encoder spends: budgets, scene cuts, and the sequences that save bytes. */
#include "tests/support/unit.h"

#include <math.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/term/encoder/rate.h"
#include "tests/support/clips.h"
#include "tests/support/viewer.h"
#include "tests/support/viewing.h"

enum { COLS = 80, ROWS = 24, FRAMES = 40, PLENTY = 1 << 20 };
static const Savers ALL_SAVERS = {.repeat = true, .erase = true, .shift = true};

static Clip flight, scroller;

static Viewer open_with(Savers savers, GlyphSet glyphs)
{
    EncoderSetup setup = {.cols = COLS,
                          .rows = ROWS,
                          .look = {COLORS_TRUE, glyphs},
                          .savers = savers,
                          .isa = isa_best()};
    return viewer_open(setup, 0);
}

/* The two clips by turns, so with a cut every FRAMES frames. */
static const Canvas *programme(int frame)
{
    return &(frame / FRAMES % 2 ? &scroller : &flight)->frames[frame % FRAMES];
}

static void no_run_of_frames_is_more_than_three_budgets_over(void **)
{
    static const int BUDGETS[] = {300, 1000, 4000, 15000};
    for (size_t i = 0; i < COUNT_OF(BUDGETS); i++) {
        Viewer viewer = open_with(ALL_SAVERS, GLYPHS_BLOCKS);
        int budget = BUDGETS[i], excess = 0, total = 0;
        for (int frame = 0; frame < 3 * FRAMES; frame++) {
            viewer_show(&viewer, programme(frame), (size_t)budget);
            total += (int)viewer.frame.size;
            excess = MAX(0, excess + (int)viewer.frame.size - budget);
            assert_in_range(excess, 0, 3 * budget);
        }
        /* The last frame may have borrowed a budget and a half. */
        assert_in_range(total, budget * 3 * FRAMES * 6 / 10, budget * 3 * FRAMES + budget * 3 / 2);
        viewer_close(&viewer);
    }
}

static void a_changing_budget_is_followed_at_once(void **)
{
    Viewer viewer = open_with(ALL_SAVERS, GLYPHS_OCTANTS);
    Random random = random_start(1, 0);
    for (int frame = 0; frame < 3 * FRAMES; frame++) {
        size_t budget = (size_t)300 << random_between(&random, 0, 8);
        viewer_show(&viewer, programme(frame), budget);
        assert_in_range(viewer.frame.size, 0, 3 * budget);
    }
    viewer_close(&viewer);
}

static void a_cut_at_a_low_rate_brings_the_whole_picture_coarsely(void **)
{
    Viewer viewer = open_with(ALL_SAVERS, GLYPHS_BLOCKS);
    for (int i = 0; i < FRAMES; i++) viewer_show(&viewer, &scroller.frames[i], 1000);
    double before = viewing_error(viewer.screen, flight.frames);
    viewer_show(&viewer, flight.frames, 1000);
    assert_true(viewing_error(viewer.screen, flight.frames) < before / 8);
    viewer_close(&viewer);
}

/* At a low rate, a frame's size falls much faster than its price rises. */
static void a_frame_that_ran_over_does_not_make_the_next_ones_run_over(void **)
{
    enum { BUDGET = 2000 };
    for (int steepness = 1; steepness <= 3; steepness++) {
        Rate rate = {};
        for (int frame = 0; frame < 2 * FRAMES; frame++) {
            if (!rate_begin(&rate, BUDGET, COLS * ROWS)) continue;
            float fitting_price = frame < FRAMES ? 300 : 1500;
            FrameSize size = {};
            do size.total = (size_t)(BUDGET * powf(fitting_price / rate.price, (float)steepness));
            while (!rate_accepts(&rate, size));
            if (frame % FRAMES >= 5) assert_int_equal(rate.tries, 1);
            rate_end(&rate, size);
        }
    }
}

static double flight_error(Isa isa, Effort effort, size_t budget)
{
    EncoderSetup setup = {.cols = COLS,
                          .rows = ROWS,
                          .look = {COLORS_TRUE, GLYPHS_BLOCKS},
                          .savers = ALL_SAVERS,
                          .isa = isa};
    Viewer viewer = viewer_open(setup, 0);
    encoder_set_effort(viewer.encoder, effort);
    double sum = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        viewer_show(&viewer, &flight.frames[frame], budget);
        if (frame >= FRAMES / 2) sum += viewing_error(viewer.screen, &flight.frames[frame]);
    }
    viewer_close(&viewer);
    return sum;
}

static void wider_vectors_do_not_cost_a_slow_link_its_picture(void **)
{
    for (Effort effort = EFFORT_USUAL; effort <= EFFORT_HIGH; effort++) {
        double narrowest = flight_error(ISA_BASELINE, effort, 1000);
        for (Isa isa = ISA_BASELINE + 1; isa < ISA_COUNT; isa++)
            if (isa_supported(isa)) assert_true(flight_error(isa, effort, 1000) < narrowest * 1.02);
    }
}

static void too_many_vital_pixels_cost_frames_and_not_the_ceiling(void **)
{
    enum { BUDGET = 2000 };
    Clip clip = clip_scroller(COLS, ROWS, 2, 3 * FRAMES, 3);
    Viewer viewer = open_with((Savers){}, GLYPHS_OCTANTS);
    size_t total = 0, largest = 0;
    int shown = 0;
    for (Canvas *canvas = clip.frames; canvas < clip.frames + clip.count; canvas++) {
        for (int i = 0; i < canvas->width * canvas->height; i++) canvas->pixels[i] |= COLOR_VITAL;
        shown += viewer_show(&viewer, canvas, BUDGET) == ENCODE_CHANGED;
        total += viewer.frame.size;
        largest = MAX(largest, viewer.frame.size);
    }
    assert_in_range(shown, clip.count / 10, clip.count - 1);
    assert_in_range(total, 0, (size_t)(clip.count + 2) * BUDGET + largest);
    viewer_close(&viewer);
    clip_free(&clip);
}

static void paint_chequers(Canvas *canvas, Color dark, Color light)
{
    for (int i = 0; i < canvas->width * canvas->height; i++)
        canvas->pixels[i] = (i % canvas->width + i / canvas->width / 2) % 2 ? light : dark;
}

/* Its cells are all alike, so any one price would draw all of them or none. */
static void a_pattern_that_no_frame_can_hold_comes_in_portions(void **)
{
    enum { BUDGET = 300, GREY = 0x404040 };
    Clip clip = {.cols = COLS, .rows = ROWS};
    Canvas *canvas = clip_add_frame(&clip);
    for (Color contrast = 1; contrast <= 64; contrast *= 4) {
        Viewer viewer = open_with((Savers){}, GLYPHS_BLOCKS);
        paint_chequers(canvas, GREY, GREY);
        assert_true(viewer_settle(&viewer, canvas, PLENTY, 40) > 0);
        paint_chequers(canvas, GREY, GREY + contrast * 0x010101);
        for (int frame = 0; viewer_show(&viewer, canvas, BUDGET) != ENCODE_SETTLED; frame++) {
            assert_in_range(viewer.frame.size, 0, 3 * BUDGET);
            assert_in_range(frame, 0, 3 * FRAMES);
        }
        assert_true(viewing_error(viewer.screen, canvas) == 0);
        viewer_close(&viewer);
    }
    clip_free(&clip);
}

/* The greater the change, the higher the one price at which all of it is drawn or none. */
static void a_flat_change_arrives_on_the_slowest_link(void **)
{
    Clip clip = {.cols = COLS, .rows = ROWS};
    Canvas *canvas = clip_add_frame(&clip);
    for (size_t budget = 100; budget <= 900; budget *= 3)
        for (Color grey = 0x0F0F0F; grey <= 0xFFFFFF; grey += 0x505050) {
            Viewer viewer = open_with((Savers){}, GLYPHS_BLOCKS);
            paint_chequers(canvas, 0, 0);
            assert_true(viewer_settle(&viewer, canvas, budget, 3 * FRAMES) > 0);
            paint_chequers(canvas, grey, grey);
            assert_true(viewer_settle(&viewer, canvas, budget, 3 * FRAMES) > 0);
            assert_true(viewing_error(viewer.screen, canvas) == 0);
            viewer_close(&viewer);
        }
    clip_free(&clip);
}

static void a_portion_fits_even_if_its_strokes_are_the_dearest(void **)
{
    enum { BUDGET = 200, CLIFF_PRICE = 50000, WHOLE = 30 * BUDGET };
    Rate rate = {};
    assert_true(rate_begin(&rate, BUDGET, COLS * ROWS));
    FrameSize size = {};
    do size.total = rate.price < CLIFF_PRICE ? (size_t)(WHOLE * sqrtf(rate.portion)) : 0;
    while (!rate_accepts(&rate, size));
    assert_in_range(size.total, BUDGET / 2, BUDGET * 5 / 2);
}

static void changes_too_small_to_see_are_not_sent_while_they_go_on(void **)
{
    Clip clip = {.cols = COLS, .rows = ROWS};
    Canvas *canvas = clip_add_frame(&clip);
    Viewer viewer = open_with((Savers){}, GLYPHS_BLOCKS);
    Random random = random_start(2, 0);
    size_t total = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < canvas->width * canvas->height; i++)
            canvas->pixels[i] = 0x808080 + (Color)random_between(&random, 0, 1);
        viewer_show(&viewer, canvas, PLENTY);
        total += viewer.frame.size;
    }
    assert_in_range(total, COLS * ROWS, 2 * COLS * ROWS);
    viewer_close(&viewer);
    clip_free(&clip);
}

/* Counts the control sequences of a frame that end in one of `letters`. */
static int count_controls(const Buffer *frame, const char *letters)
{
    int count = 0;
    for (size_t i = 0; i < frame->size; i++)
        count += frame->bytes[i] && strchr(letters, frame->bytes[i]);
    return count;
}

static void each_saver_saves_and_is_used_only_if_allowed(void **)
{
    static const Savers CHOICES[] = {{}, {.repeat = true}, {.erase = true}, {.shift = true}};
    size_t totals[COUNT_OF(CHOICES)] = {};
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        Viewer viewer = open_with(CHOICES[i], GLYPHS_BLOCKS);
        int repeats = 0, erasures = 0, shifts = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            viewer_show(&viewer, &scroller.frames[frame], PLENTY);
            totals[i] += viewer.frame.size;
            repeats += count_controls(&viewer.frame, "b");
            erasures += count_controls(&viewer.frame, "XK");
            shifts += count_controls(&viewer.frame, "P@");
        }
        assert_int_equal(repeats > 0, CHOICES[i].repeat);
        assert_int_equal(erasures > 0, CHOICES[i].erase);
        assert_int_equal(shifts > 0, CHOICES[i].shift);
        assert_true(i == 0 || totals[i] < totals[0]);
        viewer_close(&viewer);
    }
    assert_true(totals[3] < totals[0] * 3 / 4);
}

/* Windows Terminal would repeat half a surrogate pair. */
static void an_octant_is_never_repeated(void **)
{
    Clip clip = {.cols = COLS, .rows = ROWS};
    Canvas *canvas = clip_add_frame(&clip);
    for (int i = 0; i < canvas->width * canvas->height; i++)
        canvas->pixels[i] = i / canvas->width % 2 ? 0xFFFFFF : 0;
    Viewer viewer = open_with(ALL_SAVERS, GLYPHS_OCTANTS);
    viewer_show(&viewer, canvas, PLENTY);
    assert_true(screen_cell(viewer.screen, COLS / 2, ROWS / 2).code > 0xFFFF);
    assert_int_equal(count_controls(&viewer.frame, "b"), 0);
    viewer_close(&viewer);
    clip_free(&clip);
}

static int make_clips(void **)
{
    flight = clip_flight(COLS, ROWS, 1, FRAMES);
    scroller = clip_scroller(COLS, ROWS, 1, FRAMES, 4);
    return 0;
}

static int free_clips(void **)
{
    clip_free(&flight);
    clip_free(&scroller);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_run_of_frames_is_more_than_three_budgets_over),
        cmocka_unit_test(a_changing_budget_is_followed_at_once),
        cmocka_unit_test(a_cut_at_a_low_rate_brings_the_whole_picture_coarsely),
        cmocka_unit_test(a_frame_that_ran_over_does_not_make_the_next_ones_run_over),
        cmocka_unit_test(wider_vectors_do_not_cost_a_slow_link_its_picture),
        cmocka_unit_test(too_many_vital_pixels_cost_frames_and_not_the_ceiling),
        cmocka_unit_test(a_pattern_that_no_frame_can_hold_comes_in_portions),
        cmocka_unit_test(a_flat_change_arrives_on_the_slowest_link),
        cmocka_unit_test(a_portion_fits_even_if_its_strokes_are_the_dearest),
        cmocka_unit_test(changes_too_small_to_see_are_not_sent_while_they_go_on),
        cmocka_unit_test(each_saver_saves_and_is_used_only_if_allowed),
        cmocka_unit_test(an_octant_is_never_repeated),
    };
    return cmocka_run_group_tests(tests, make_clips, free_clips);
}
