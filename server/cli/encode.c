/* `ttyscape encode`: PPM frames in, ANSI out. */
#include <fcntl.h>
#include <unistd.h>

#include "server/cli/destination.h"
#include "server/cli/encode_options.h"
#include "server/media/ppm.h"
#include "server/media/scaler.h"

/* A wider pipe lets the program that feeds us run ahead, with fewer switches between the two. */
enum { PIPE_BYTES = 1 << 20 };

static bool encode_frames(const RecorderSetup *setup, Recorder *recorder, Error *error)
{
    PpmReader reader = {.file = stdin};
    Scaler scaler = {};
    Canvas canvas = {};
    PpmResult result;
    while ((result = ppm_read(&reader, error)) == PPM_PICTURE) {
        if (!canvas_begin(&canvas, setup->cols, setup->rows, setup->look) ||
            !scaler_paint(&scaler, reader.rgb.bytes, reader.width, reader.height, &canvas)) {
            error_set(error, "out of memory");
            break;
        }
        if (!recorder_write(recorder, &canvas, error)) break;
    }
    canvas_free(&canvas);
    scaler_free(&scaler);
    ppm_reader_free(&reader);
    if (result != PPM_END) return false;
    return reader.count || error_set(error, "the input is empty; it should be binary PPM frames");
}

static bool encode(const RecorderSetup *setup, Output *output, Error *error)
{
    Recorder *recorder = recorder_create(setup, output, error);
    if (!recorder) return false;
    fcntl(STDIN_FILENO, F_SETPIPE_SZ, PIPE_BYTES);

    /* The frames before a bad one have gone out, so the stream is ended properly in any case. */
    Error later;
    bool ok = encode_frames(setup, recorder, error);
    ok = recorder_finish(recorder, ok ? error : &later) && ok;
    recorder_destroy(recorder);
    return ok;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    RecorderSetup setup = {};
    if (!encode_options_read(arguments, &setup, error)) return STATUS_USAGE;
    if (setup.cols == 0) {
        error_set(error, "encode needs the picture's size in cells, such as --size 120x40");
        return STATUS_USAGE;
    }
    if (isatty(STDIN_FILENO)) {
        error_set(error, "encode reads PPM frames on standard input, which is a terminal");
        return STATUS_USAGE;
    }
    Output output;
    if (!output_open(&output, argument_given(arguments, "output"), error)) return STATUS_FAILED;
    bool ok = encode(&setup, &output, error);
    return output_close(&output, ok, error) ? STATUS_DONE : STATUS_FAILED;
}

static const Option OPTIONS[] = {
    {.name = "size", .value = "COLSxROWS", .help = "the picture's size in cells; required"},
    {GLYPHS_OPTION},
    {COLORS_OPTION},
    {RATE_OPTION},
    {FPS_OPTION},
    {OUTPUT_OPTION},
    {},
};

const Command ENCODE_COMMAND = {
    .name = "encode",
    .summary = "turn PPM frames into ANSI video",
    .details = "Reads binary PPM frames on standard input. A cell is 2x4 pixels, and frames of\n"
               "other sizes are stretched to fit. A terminal gets the frames at --fps.\n"
               "\n"
               "  ffmpeg -v error -i film.mp4 -r 30 -f image2pipe -c:v ppm - |\n"
               "      ttyscape encode --size 120x40\n",
    .options = OPTIONS,
    .run = run,
};
