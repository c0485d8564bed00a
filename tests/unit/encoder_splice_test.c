/* What a splice leaves to be drawn, where glyphs may have spilt across its cuts. */
#include "tests/support/unit.h"

#include "common/term/encoder/palette.h"
#include "common/term/encoder/splice.h"

enum { COLS = 40, SKY = 0x3060C0 };

/* Splices a row of sky that has one glyph. Returns the column that is left to be redrawn, or -1. */
static int doubted_by(Move move, int col, unsigned shape)
{
    static Spellings spellings;
    static uint32_t shown[2 * COLS];
    static Stroke strokes[COLS];
    Model model;
    assert_true(model_init(&model, COLS, 1));
    for (int i = 0; i < COLS; i++)
        model_draw(&model, i, 0, cell_make(KIND_DOTS, i == col ? shape : 0, WHITE, SKY));
    Frame frame = {
        .model = &model, .look = {COLORS_TRUE, GLYPHS_BLOCKS}, .vivid = true, .strokes = strokes};
    Buffer out = {};
    spellings_init(&spellings);
    Writer writer = {.out = &out, .spellings = &spellings, .cols = COLS, .depth = COLORS_TRUE};
    writer_begin(&writer);
    splice_cells(&writer, &(Likenesses){.frame = &frame, .worth = 1, .shown = shown}, 0, move);

    int doubted = -1;
    for (int i = 0; i < COLS; i++) {
        if (cell_kind(model_cell(&model, i, 0)) != KIND_UNKNOWN) continue;
        assert_int_equal(doubted, -1);
        doubted = i;
    }
    buffer_free(&out);
    model_free(&model);
    return doubted;
}

static void a_cell_that_a_splice_parts_from_a_glyph_is_drawn_again(void **)
{
    Move left = {.first = 10, .end = 30, .distance = -3},
         right = {.first = 10, .end = 30, .distance = 3};
    assert_int_equal(doubted_by(left, 10, SHAPE_TOP_LEFT), 9);
    assert_int_equal(doubted_by(left, 12, SHAPE_TOP_RIGHT), 10);
    assert_int_equal(doubted_by(left, 29, SHAPE_TOP_RIGHT), 30);
    assert_int_equal(doubted_by(left, 30, SHAPE_TOP_LEFT), 26);
    assert_int_equal(doubted_by(right, 9, SHAPE_TOP_RIGHT), 13);
    assert_int_equal(doubted_by(right, 10, SHAPE_TOP_LEFT), 9);
    assert_int_equal(doubted_by(right, 27, SHAPE_TOP_LEFT), 29);
    assert_int_equal(doubted_by(right, 29, SHAPE_TOP_RIGHT), 30);
}

static void a_splice_that_parts_no_ink_from_its_neighbour_adds_nothing(void **)
{
    Move left = {.first = 10, .end = 30, .distance = -3};
    assert_int_equal(doubted_by(left, 20, SHAPE_TOP), -1);
    assert_int_equal(doubted_by(left, 10, SHAPE_TOP_RIGHT), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_that_a_splice_parts_from_a_glyph_is_drawn_again),
        cmocka_unit_test(a_splice_that_parts_no_ink_from_its_neighbour_adds_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
