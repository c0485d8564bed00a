/* The top row that every scene shares. */
#include <string.h>

#include "common/scenes/hud.h"
#include "tests/support/unit.h"

enum { COLS_MAX = 80 };

static const Hud FULL = {.name = "live",
                         .state = "ada, seed 5",
                         .score = "57 m",
                         .hints = (const KeyHelp[]){{"Space", "next"}, {"m", "map"}, {}}};

/* '~' stands for the picture. */
static void assert_row(const char *wanted)
{
    Canvas canvas = {};
    char row[COLS_MAX + 1] = "";
    assert_true(canvas_begin(&canvas, (int)strlen(wanted), 1, (Look){COLORS_16, GLYPHS_ASCII}));
    hud_draw(&canvas, &FULL);
    for (int col = 0; col < canvas.cols; col++)
        row[col] = canvas.text[col].letter ? canvas.text[col].letter : '~';
    canvas_free(&canvas);
    assert_string_equal(row, wanted);
}

static void a_narrow_row_loses_hints_then_clauses_and_keeps_the_score(void **)
{
    assert_row(" live  ada, seed 5 ~~ Space next   m map  57 m ");
    assert_row(" live  ada, seed 5  Space next   m map  57 m ");
    assert_row(" live  ada, seed 5 ~~~~~~~ Space next  57 m ");
    assert_row(" live  ada, seed 5  57 m ");
    assert_row(" live  ada ~~~~~~~ 57 m ");
    assert_row(" live ~~~~ 57 m ");
    assert_row(" li  57 m ");
}

static void a_score_is_a_record_only_past_an_earlier_best(void **)
{
    Hud hud = {};
    hud_set_score(&hud, 30, " m", 0);
    assert_false(hud.is_record);
    assert_string_equal(hud.state, "");
    hud_set_score(&hud, 30, " m", 30);
    assert_false(hud.is_record);
    hud_set_score(&hud, 31, " m", 30);
    assert_true(hud.is_record);
    assert_string_equal(hud.score, "31 m");
    assert_non_null(strstr(hud.state, "your best 30 m"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_narrow_row_loses_hints_then_clauses_and_keeps_the_score),
        cmocka_unit_test(a_score_is_a_record_only_past_an_earlier_best),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
