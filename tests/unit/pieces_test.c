/* Output that is cut into pieces for curl. */
#include <string.h>

#include "common/term/pieces.h"
#include "tests/support/clips.h"
#include "tests/support/unit.h"
#include "tests/support/viewer.h"

enum { COLS = 100, ROWS = 30, FRAMES = 4, BUDGET = 30000 };

static void assert_same_picture(const Screen *one, const Screen *other)
{
    for (int row = 0; row < ROWS; row++)
        for (int col = 0; col < COLS; col++) {
            ScreenCell a = screen_cell(one, col, row), b = screen_cell(other, col, row);
            assert_true(a.code == b.code && a.fg == b.fg && a.bg == b.bg && a.reverse == b.reverse);
        }
}

/* Returns the count of pieces. */
static int show_in_pieces(Screen *screen, const Buffer *frame, bool lags)
{
    Buffer pieces = {};
    pieces_cut(&pieces, frame->bytes, frame->size, lags);
    assert_ptr_equal(memmem(pieces.bytes, pieces.size, FRAME_BEGIN, strlen(FRAME_BEGIN)),
                     lags ? nullptr : pieces.bytes);
    int count = 0;
    for (size_t at = 0, size; at < pieces.size; at += size, count++) {
        size = pieces_first(pieces.bytes + at, pieces.size - at);
        assert_in_range(size, 1, PIECE_MAX);
        screen_feed(screen, pieces.bytes + at, size);
    }
    buffer_free(&pieces);
    return count;
}

static void pieces_draw_what_the_whole_frame_does_in_every_look(void **)
{
    static const Look LOOKS[] = {{COLORS_TRUE, GLYPHS_OCTANTS},
                                 {COLORS_256, GLYPHS_BLOCKS},
                                 {COLORS_NONE, GLYPHS_HALF},
                                 {COLORS_NONE, GLYPHS_ASCII}};
    Clip clip = clip_flight(COLS, ROWS, 1, FRAMES);
    for (size_t i = 0; i < sizeof LOOKS / sizeof *LOOKS; i++) {
        Viewer viewer =
            viewer_open((EncoderSetup){.cols = COLS, .rows = ROWS, .look = LOOKS[i]}, 0);
        Screen *screen = screen_create(COLS, ROWS);
        int pieces = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            viewer_show(&viewer, &clip.frames[frame], BUDGET);
            pieces += show_in_pieces(screen, &viewer.frame, frame % 2);
            assert_same_picture(screen, viewer.screen);
        }
        assert_true(pieces > FRAMES);
        assert_int_equal(screen_modes(screen).scrolled_lines, 0);
        screen_destroy(screen);
        viewer_close(&viewer);
    }
    clip_free(&clip);
}

static void a_huge_frame_stays_whole(void **)
{
    Buffer frame = {}, out = {};
    buffer_printf(&frame, FRAME_BEGIN "%*s", PIECES_TOTAL_MAX, "");
    pieces_cut(&out, frame.bytes, frame.size, true);
    assert_int_equal(out.size, PIECES_TOTAL_MAX);
    assert_int_equal(pieces_first(out.bytes, out.size), out.size);
    buffer_free(&frame);
    buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_draw_what_the_whole_frame_does_in_every_look),
        cmocka_unit_test(a_huge_frame_stays_whole),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
