/* What the runner costs in bytes and CPU at 120x40, over the bot's first two minutes on each of a
 * few courses, as a live session on a good terminal and a fast link.
 *
 *     run_bench [BYTES_A_FRAME]
 */
#include <stdio.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "common/term/encoder.h"
#include "tests/bench/cpu_time.h"
#include "tests/bench/rig.h"

enum {
    COLS = 120,
    ROWS = 40,
    FPS = 30,
    FRAMES = 120 * FPS,
    COURSES = 2,
    LIVE_BUDGET = USUAL_CELL_BYTES * COLS * ROWS
};

typedef struct {
    double bytes, scene_us, encoder_us; /* means of a frame */
    size_t worst_second;                /* bytes */
} Cost;

static void play(Cost *cost, Seed seed, Look look, size_t budget)
{
    Error error;
    Outbox outbox = {};
    Canvas canvas = {};
    Buffer out = {};
    const SceneType *type = scene_find("run", &error);
    void *scene = type->create(&(SceneSetup){.seed = seed, .unattended = true, .outbox = &outbox});
    Encoder *encoder =
        encoder_create(&(EncoderSetup){.cols = COLS,
                                       .rows = ROWS,
                                       .look = look,
                                       .vivid = true,
                                       .savers = {.repeat = true, .erase = true, .shift = true},
                                       .isa = isa_best()});
    EncoderScratch *scratch = encoder_scratch_create();
    rig_require(scene && encoder && scratch, "out of memory");

    for (int frame = 1; frame <= FRAMES; frame++) {
        double start = cpu_microseconds();
        for (int tick = 0; tick < TICKS_PER_SECOND / FPS; tick++) type->step(scene);
        rig_require(canvas_begin(&canvas, COLS, ROWS, look), "out of memory");
        type->draw(scene, &canvas);
        double drawn = cpu_microseconds();
        rig_require(encoder_encode(encoder, scratch, &canvas, budget, &out) != ENCODE_NO_MEMORY,
                    "out of memory");
        cost->scene_us += (drawn - start) / (FRAMES * COURSES);
        cost->encoder_us += (cpu_microseconds() - drawn) / (FRAMES * COURSES);
        if (frame % FPS) continue;
        cost->bytes += (double)out.size / (FRAMES * COURSES);
        cost->worst_second = MAX(cost->worst_second, out.size);
        out.size = 0;
    }
    encoder_scratch_destroy(scratch);
    encoder_destroy(encoder);
    type->destroy(scene);
    canvas_free(&canvas);
    buffer_free(&out);
}

int main(int argc, char **argv)
{
    static const Look LOOKS[] = {{COLORS_TRUE, GLYPHS_BLOCKS},
                                 {COLORS_TRUE, GLYPHS_HALF},
                                 {COLORS_256, GLYPHS_BLOCKS},
                                 {COLORS_16, GLYPHS_HALF},
                                 {COLORS_NONE, GLYPHS_ASCII}};
    size_t budget = argc > 1 ? strtoul(argv[1], nullptr, 10) : LIVE_BUDGET;
    printf("%-7s %-7s %12s %16s %9s %11s\n", "colours", "glyphs", "bytes/frame", "in worst second",
           "scene us", "encoder us");
    for (size_t i = 0; i < COUNT_OF(LOOKS); i++) {
        Cost cost = {};
        for (uint64_t course = 0; course < COURSES; course++)
            play(&cost, seed_from_entropy(course), LOOKS[i], budget);
        printf("%-7s %-7s %12.0f %16zu %9.1f %11.1f\n", COLOR_DEPTH_NAMES[LOOKS[i].colors],
               GLYPH_SET_NAMES[LOOKS[i].glyphs], cost.bytes, cost.worst_second / FPS, cost.scene_us,
               cost.encoder_us);
    }
    return 0;
}
