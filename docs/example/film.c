/* Uses the library with no server: writes two seconds of a scene to standard output as ANSI. */
#include <stdio.h>

#include "common/stage/stage.h"
#include "common/term/encoder.h"

extern const SceneType CATCH_SCENE;

enum { COLS = 80, ROWS = 24, FPS = 30, FRAMES = 2 * FPS, FRAME_BYTES = 10000 };

int main(void)
{
    Look look = {COLORS_TRUE, GLYPHS_BLOCKS};
    Stage *stage = stage_create();
    Encoder *encoder = encoder_create(
        &(EncoderSetup){.cols = COLS, .rows = ROWS, .look = look, .isa = isa_best()});
    EncoderScratch *scratch = encoder_scratch_create();
    Canvas canvas = {};
    Buffer out = {};

    bool ok = stage && encoder && scratch &&
              stage_open(stage, &CATCH_SCENE, (SceneSetup){.unattended = true});
    for (int frame = 0; ok && frame < FRAMES; frame++) {
        stage_advance(stage, TICKS_PER_SECOND / FPS);
        ok = canvas_begin(&canvas, COLS, ROWS, look);
        if (ok) stage_draw(stage, &canvas);
        ok = ok && encoder_encode(encoder, scratch, &canvas, FRAME_BYTES, &out) != ENCODE_NO_MEMORY;
    }
    /* Frames need autowrap off. */
    ok = ok && printf("\033[?7l%.*s\033[?7h\033[m\n", (int)out.size, (const char *)out.bytes) > 0;
    if (!ok) perror("film");

    buffer_free(&out);
    canvas_free(&canvas);
    encoder_scratch_destroy(scratch);
    encoder_destroy(encoder);
    stage_destroy(stage);
    return !ok;
}
