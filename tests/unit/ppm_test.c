#include "server/media/ppm.h"

#include <string.h>

#include "tests/support/unit.h"

#define READER_OF(text) reader_of(text, sizeof(text) - 1)

static PpmReader reader_of(const void *bytes, size_t count)
{
    return (PpmReader){.file = fmemopen((void *)bytes, count, "rb")};
}

static void finish(PpmReader *reader)
{
    fclose(reader->file);
    ppm_reader_free(reader);
}

static void expect_picture(PpmReader *reader, int width, int height, const void *rgb)
{
    Error error;
    assert_int_equal(ppm_read(reader, &error), PPM_PICTURE);
    assert_true(reader->width == width && reader->height == height);
    assert_int_equal(reader->rgb.size, 3 * width * height);
    assert_memory_equal(reader->rgb.bytes, rgb, reader->rgb.size);
}

static void headers_take_comments_and_any_white_space_and_sizes_may_change(void **)
{
    PpmReader reader = READER_OF("P6\n1 1\n255\nabc"
                                 "P6#one\r\t2#two\n\v\f 001\r\n# 9 9\n255 defghi\n\n");
    expect_picture(&reader, 1, 1, "abc");
    expect_picture(&reader, 2, 1, "defghi");
    Error error;
    assert_int_equal(ppm_read(&reader, &error), PPM_END);
    finish(&reader);
}

static void pixels_that_look_like_header_are_pixels(void **)
{
    PpmReader reader = READER_OF("P6 1 1 255\n\n# ");
    expect_picture(&reader, 1, 1, "\n# ");
    finish(&reader);
}

static void every_sample_of_other_maxvals_is_rounded_to_a_byte_and_clamped(void **)
{
    const int maxvals[] = {1, 15, 100, 254, 256, 1023, 4095, 65535};
    for (size_t i = 0; i < sizeof maxvals / sizeof *maxvals; i++) {
        int maxval = maxvals[i], side = maxval > 255 ? 256 : 16;
        Buffer file = {};
        buffer_printf(&file, "P6 %d %d %d\n", side, side, maxval);
        for (int sample = 0; sample < 3 * side * side; sample++) {
            uint8_t bytes[] = {(uint8_t)(sample / 3 >> 8), (uint8_t)(sample / 3)};
            buffer_append(&file, bytes + (maxval <= 255), 1 + (maxval > 255));
        }
        PpmReader reader = reader_of(file.bytes, file.size);
        Error error;
        assert_int_equal(ppm_read(&reader, &error), PPM_PICTURE);
        for (int value = 0; value < side * side; value++) {
            float exact = value < maxval ? 255.0f * value / maxval : 255;
            assert_float_equal(reader.rgb.bytes[3 * value], exact, 0.505f);
        }
        finish(&reader);
        buffer_free(&file);
    }
}

static void a_cut_anywhere_is_reported_with_its_frame(void **)
{
    static const char FILE_TEXT[] = "P6 1 1 255\nabcP6\n#c\n2 1\n255\ndefghi";
    for (size_t size = strlen("P6 1 1 255\nabcP"); size < strlen(FILE_TEXT); size++) {
        PpmReader reader = reader_of(FILE_TEXT, size);
        expect_picture(&reader, 1, 1, "abc");
        Error error;
        assert_int_equal(ppm_read(&reader, &error), PPM_FAILED);
        assert_non_null(strstr(error.message, "frame 2 of the input is cut off"));
        finish(&reader);
    }
}

static void a_wrong_file_gets_its_cause(void **)
{
    static const char *const CASES[][2] = {
        {"\x89PNG\r\n", "is not binary PPM"},
        {"P61 1 255\nabc", "is not binary PPM"},
        {"P3 1 1 255 1 2 3", "type P3"},
        {"P6 0 1 255\n", "width of 0"},
        {"P6 1 -1 255\n", "height that is not a number"},
        {"P6 1x1 255\n", "width that is not a number"},
        {"P6 8193 1 255\n", "width over the limit of 8192"},
        {"P6 1 99999999999999999999 255\n", "height over the limit"},
        {"P6 1 1 65536\n", "maxval over the limit"},
        {"P6 8192 8192 65535\nab", "after 2 of its 402653184 bytes"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        PpmReader reader = reader_of(CASES[i][0], strlen(CASES[i][0]));
        Error error;
        assert_int_equal(ppm_read(&reader, &error), PPM_FAILED);
        if (!strstr(error.message, CASES[i][1])) fail_msg("%s", error.message);
        assert_true(reader.rgb.capacity < 2 << 20);
        finish(&reader);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_take_comments_and_any_white_space_and_sizes_may_change),
        cmocka_unit_test(pixels_that_look_like_header_are_pixels),
        cmocka_unit_test(every_sample_of_other_maxvals_is_rounded_to_a_byte_and_clamped),
        cmocka_unit_test(a_cut_anywhere_is_reported_with_its_frame),
        cmocka_unit_test(a_wrong_file_gets_its_cause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
