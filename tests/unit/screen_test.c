/* The terminal that other tests read the product's output with. */
#include "tests/support/screen.h"

#include <string.h>

#include "common/base/numbers.h"
#include "tests/support/unit.h"

static void it_does_not_matter_where_reads_cut_the_output(void **)
{
    static const char OUTPUT[] = "a\u2580b\033[31m\u00e9\U0001FB00c\u259e";
    static const uint32_t CODES[] = {'a', 0x2580, 'b', 0xE9, 0x1FB00, 'c', 0x259E, ' '};
    size_t size = strlen(OUTPUT);
    for (size_t first = 0; first <= size; first++)
        for (size_t second = first; second <= size; second++) {
            Screen *screen = screen_create(20, 1);
            screen_feed(screen, OUTPUT, first);
            screen_feed(screen, OUTPUT + first, second - first);
            screen_feed(screen, OUTPUT + second, size - second);
            for (size_t col = 0; col < COUNT_OF(CODES); col++)
                assert_int_equal(screen_cell(screen, (int)col, 0).code, CODES[col]);
            screen_destroy(screen);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_does_not_matter_where_reads_cut_the_output),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
