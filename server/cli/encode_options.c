#include "server/cli/encode_options.h"

#include "common/scenes/scene.h"
#include "common/term/encoder.h"
#include "server/cli/values.h"

enum { RATE_KBIT_MAX = 10 * 1000 * 1000 };

bool encode_options_read(const Arguments *arguments, RecorderSetup *setup, Error *error)
{
    Size size = {setup->cols, setup->rows}, most = {ENCODER_COLS_MAX, ENCODER_ROWS_MAX};
    int glyphs = 0, colors = 0;
    if (!argument_size(arguments, "size", (Size){1, 1}, most, &size, error) ||
        !argument_choice(arguments, "glyphs", &glyphs, error) ||
        !argument_choice(arguments, "colors", &colors, error) ||
        !argument_number(arguments, "fps", 1, TICKS_PER_SECOND, &setup->fps, error))
        return false;
    setup->cols = size.width;
    setup->rows = size.height;
    setup->look = (Look){.colors = colors, .glyphs = glyphs};

    int least_kbit = (RECORDER_FRAME_BYTES_MIN * 8 * setup->fps + 999) / 1000;
    return argument_number(arguments, "rate", least_kbit, RATE_KBIT_MAX, &setup->rate_kbit, error);
}
