#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#include "server/cli/values.h"

static const char *const FORMATS[] = {"png", "ansi", nullptr};

static const Command DRAW = {
    .name = "draw",
    .summary = "draw a picture",
    .options =
        (const Option[]){
            {.name = "frames", .value = "N", .help = "how many", .fallback = "3"},
            {.name = "format", .choices = FORMATS, .help = "what kind"},
            {.name = "output", .letter = 'o', .value = "FILE", .help = "where"},
            {.name = "quiet",
             .help = "a help text that is far too long to stand on one line beside its option"},
            {},
        },
    .operands_max = 1,
};

static bool parse(const char *line, Arguments *arguments, Error *error)
{
    static char copy[128], *words[16];
    snprintf(copy, sizeof copy, "draw %s", line);
    int count = 0;
    for (char *word = strtok(copy, " "); word; word = strtok(nullptr, " ")) words[count++] = word;
    return command_parse(&DRAW, count, words, arguments, error);
}

static void options_and_operands_come_in_any_order(void **)
{
    Arguments arguments;
    Error error;
    assert_true(parse("-o a.png fly --format=ANSI --quiet", &arguments, &error));
    assert_int_equal(arguments.operand_count, 1);
    assert_string_equal(arguments.operands[0], "fly");
    assert_string_equal(argument_given(&arguments, "output"), "a.png");
    assert_string_equal(argument_given(&arguments, "quiet"), "");
    int format = -1;
    assert_true(argument_choice(&arguments, "format", &format, &error));
    assert_int_equal(format, 1);
}

static void an_option_that_is_not_given_takes_its_fallback(void **)
{
    Arguments arguments;
    Error error;
    assert_true(parse("", &arguments, &error));
    int frames = 0, format = -1;
    assert_null(argument_given(&arguments, "frames"));
    assert_true(argument_number(&arguments, "frames", 1, 9, &frames, &error));
    assert_true(argument_choice(&arguments, "format", &format, &error));
    assert_int_equal(frames, 3);
    assert_int_equal(format, -1);
}

static void wrong_usage_names_the_cause(void **)
{
    static const char *const CASES[][2] = {
        {"--fraems=2", "unknown option --fraems; did you mean --frames?"},
        {"--zebra", "unknown option --zebra; see 'ttyscape draw --help'"},
        {"-z", "unknown option -z; see 'ttyscape draw --help'"},
        {"--f 2", "--f could be --frames or --format; write it in full"},
        {"--format", "--format needs a value: png|ansi"},
        {"-o", "--output needs a value: FILE"},
        {"-o --quiet", "--output needs a value: FILE"},
        {"--quiet=yes", "--quiet takes no value"},
        {"fly run", "unexpected argument 'run'; see 'ttyscape draw --help'"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Arguments arguments;
        Error error;
        assert_false(parse(CASES[i][0], &arguments, &error));
        assert_string_equal(error.message, CASES[i][1]);
    }
}

static void numbers_are_whole_decimal_and_in_range(void **)
{
    int number = 0;
    Error error;
    assert_true(parse_number("010", 1, 10, &number, &error));
    assert_int_equal(number, 10);
    static const char *const BAD[] = {"",   "0",   "11",  "-1",         "1.5",
                                      "5k", "0x5", "1,0", "4294967301", "99999999999999999999999"};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        assert_false(parse_number(BAD[i], 1, 10, &number, &error));
        assert_non_null(strstr(error.message, "1 to 10"));
        assert_int_equal(number, 10);
    }
}

static void sizes_have_two_numbers_in_range(void **)
{
    const Size least = {2, 2}, most = {200, 100};
    Size size;
    Error error;
    assert_true(parse_size("120X40", least, most, &size, &error));
    assert_int_equal(size.width, 120);
    assert_int_equal(size.height, 40);
    static const char *const BAD[] = {"120",  "120x",   "x40",   "120x40x2",
                                      "1x40", "80x101", "-8x40", "4294967376x40"};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++)
        assert_false(parse_size(BAD[i], least, most, &size, &error));
}

static void a_mistyped_choice_gets_the_nearest(void **)
{
    int index;
    Error error;
    assert_false(parse_choice("asni", FORMATS, &index, &error));
    assert_string_equal(error.message, "'asni' is not one of png|ansi; did you mean ansi?");
    assert_false(parse_choice("webm", FORMATS, &index, &error));
    assert_string_equal(error.message, "'webm' is not one of png|ansi");
}

static void help_shows_defaults_within_eighty_columns(void **)
{
    char *text = nullptr;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    command_print_help(&DRAW, out);
    fclose(out);
    assert_non_null(strstr(text, "how many (default: 3)"));
    assert_non_null(strstr(text, "-o, --output FILE"));
    assert_non_null(strstr(text, "its option\n"));
    for (char *line = strtok(text, "\n"); line; line = strtok(nullptr, "\n"))
        assert_in_range(strlen(line), 1, 80);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_and_operands_come_in_any_order),
        cmocka_unit_test(an_option_that_is_not_given_takes_its_fallback),
        cmocka_unit_test(wrong_usage_names_the_cause),
        cmocka_unit_test(numbers_are_whole_decimal_and_in_range),
        cmocka_unit_test(sizes_have_two_numbers_in_range),
        cmocka_unit_test(a_mistyped_choice_gets_the_nearest),
        cmocka_unit_test(help_shows_defaults_within_eighty_columns),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
