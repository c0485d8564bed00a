/* The encoder's bytes, picture quality and CPU time, beside libchafa's and against its targets.
 *
 *     encoder_bench [--size COLSxROWS] [--seed N] [--flight PPM] [--scroller PPM] [--still PPM]
 *
 * A PPM file (frames of 2x4 pixels a cell, one after another) replaces the clip of that name. The
 * targets in dB and bytes belong to one flight clip and one scroller, so each is restated for the
 * clip at hand: a share of libchafa's bytes, and a distance from its PSNR.
 */
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "common/term/encoder.h"
#include "server/media/ppm.h"
#include "tests/bench/cpu_time.h"
#include "tests/bench/peer.h"
#include "tests/bench/rig.h"
#include "tests/bench/verdict.h"
#include "tests/bench/yardstick.h"
#include "tests/support/isa_name.h"

enum { FPS = 30, FRAMES = 90, SCENE_FRAMES = 300, ROUNDS = 5 };

typedef struct {
    double bytes, psnr, microseconds; /* bytes and time for a frame */
} Figures;

typedef struct {
    Look look;
    Savers savers;
    Effort effort;
    double budget;
    bool vivid;
} Mode;

static const Look BLOCKS = {COLORS_TRUE, GLYPHS_BLOCKS};

static const Savers LIVE_SAVERS = {.repeat = true, .erase = true, .shift = true};

static const char *const EFFORT_NAMES[EFFORT_COUNT] = {"low", "usual", "high"};

/* Libchafa on the clips that the targets were set for. */
static const Figures PEER_FLIGHT = {.bytes = 113437, .psnr = 33.86};
static const Figures PEER_SCROLLER = {.bytes = 27492, .psnr = 38.69};

/* The encoder may end a clip in debt, so a little of a target's bytes is held back. */
constexpr double BUDGET_SHARE = 0.99;

static double yardstick_microseconds;

/* Each frame's time is the least of several rounds, which leaves out what other programs cause. */
static Stream encode(const Clip *clip, Mode mode)
{
    EncoderSetup setup = {.cols = clip->cols,
                          .rows = clip->rows,
                          .look = mode.look,
                          .savers = mode.savers,
                          .vivid = mode.vivid,
                          .isa = isa_best()};
    EncoderScratch *scratch = encoder_scratch_create();
    double *least = calloc((size_t)clip->count, sizeof *least);
    Stream stream = {};
    for (int round = 0; round < ROUNDS; round++) {
        Encoder *encoder = encoder_create(&setup);
        rig_require(scratch && least && encoder, "out of memory");
        encoder_set_effort(encoder, mode.effort);
        stream.bytes.size = 0;
        for (int i = 0; i < clip->count; i++) {
            double start = cpu_microseconds();
            EncodeResult result = encoder_encode(encoder, scratch, &clip->frames[i],
                                                 (size_t)mode.budget, &stream.bytes);
            double time = cpu_microseconds() - start;
            least[i] = round ? fmin(least[i], time) : time;
            rig_require(result != ENCODE_NO_MEMORY, "out of memory");
            if (result != ENCODE_CHANGED) buffer_append_text(&stream.bytes, FRAME_BEGIN FRAME_END);
        }
        encoder_destroy(encoder);
    }
    for (int i = 0; i < clip->count; i++) stream.microseconds += least[i] / clip->count;
    free(least);
    encoder_scratch_destroy(scratch);
    return stream;
}

static Figures report(const char *label, const Clip *clip, Stream stream)
{
    Figures figures = {(double)stream.bytes.size / clip->count, stream_psnr(&stream, clip),
                       stream.microseconds};
    stream_free(&stream);
    printf("  %-44s %7.0f bytes %6.2f dB %6.0f us  1/%.0f yardstick\n", label, figures.bytes,
           figures.psnr, figures.microseconds, yardstick_microseconds / figures.microseconds);
    return figures;
}

static Figures measure(const Clip *clip, Mode mode)
{
    char label[64];
    (void)snprintf(label, sizeof label, "%s, %s, %.0f kbit/s, %s effort",
                   GLYPH_SET_NAMES[mode.look.glyphs], COLOR_DEPTH_NAMES[mode.look.colors],
                   mode.budget * 8 * FPS / 1000, EFFORT_NAMES[mode.effort]);
    return report(label, clip, encode(clip, mode));
}

/* Targets are for 120x40: the edges in a picture do not grow as its cells do. */
static void judge(const Clip *clip, Figures figures, Figures target)
{
    if (clip->cols != 120 || clip->rows != 40) return;
    verdict_at_most("    size", figures.bytes, target.bytes, "bytes");
    verdict_at_least("    PSNR", figures.psnr, target.psnr, "dB");
}

/* A target for the clip on which libchafa did as `usual`, restated for one where it does as `peer`.
 */
static Figures restated(double bytes, double psnr, Figures usual, Figures peer)
{
    return (Figures){.bytes = bytes * peer.bytes / usual.bytes,
                     .psnr = psnr + peer.psnr - usual.psnr};
}

static Figures try_target(const Clip *clip, Look look, Effort effort, Figures target)
{
    Savers savers = {.erase = look.colors == COLORS_TRUE, .shift = true}; /* as `encode` has */
    Figures figures = measure(clip, (Mode){look, savers, effort, target.bytes * BUDGET_SHARE});
    judge(clip, figures, target);
    return figures;
}

static double share_of_120x40(const Clip *clip)
{
    return clip->cols * clip->rows / (120.0 * 40);
}

static Figures measure_live(const Clip *clip, Look look, Effort effort)
{
    return measure(
        clip, (Mode){look, LIVE_SAVERS, effort, USUAL_CELL_BYTES * clip->cols * clip->rows, true});
}

static void bench_flight(const Clip *clip)
{
    puts("flight");
    Figures peer = report("libchafa", clip, peer_encode(clip, COLORS_TRUE));
    Figures low = try_target(clip, BLOCKS, EFFORT_HIGH, restated(10700, 30.13, PEER_FLIGHT, peer));
    verdict_at_least("    frames of 120x40 in a yardstick",
                     yardstick_microseconds / low.microseconds * share_of_120x40(clip), 90,
                     "frames");
    try_target(clip, BLOCKS, EFFORT_USUAL, restated(55833, 33.41, PEER_FLIGHT, peer));
    for (GlyphSet glyphs = GLYPHS_HALF; glyphs < GLYPHS_COUNT; glyphs++)
        measure_live(clip, (Look){COLORS_TRUE, glyphs}, EFFORT_USUAL);

    peer = report("libchafa, 256", clip, peer_encode(clip, COLORS_256));
    try_target(clip, (Look){COLORS_256, GLYPHS_BLOCKS}, EFFORT_USUAL,
               (Figures){.bytes = peer.bytes / 2, .psnr = peer.psnr});
}

static void bench_scroller(const Clip *clip)
{
    puts("scroller");
    Figures peer = report("libchafa", clip, peer_encode(clip, COLORS_TRUE));
    try_target(clip, BLOCKS, EFFORT_HIGH, restated(3000, 37, PEER_SCROLLER, peer));
}

static void bench_still(const Clip *clip)
{
    puts("still");
    report("libchafa", clip, peer_encode(clip, COLORS_TRUE));
    measure_live(clip, BLOCKS, EFFORT_USUAL);
}

static Clip record_scene(const SceneType *type, int cols, int rows, const char *seed)
{
    Error error;
    Outbox outbox = {};
    SceneSetup setup = {.unattended = true, .isa = isa_best(), .outbox = &outbox};
    rig_require(seed_parse(&setup.seed, seed, &error), error.message);
    void *world = scene_world_kind(type)->create(setup.seed.value, setup.isa);
    setup.any_world = world;
    void *scene = world ? type->create(&setup) : nullptr;
    rig_require(scene, "out of memory");
    Clip clip = {.cols = cols, .rows = rows};
    while (clip.count < SCENE_FRAMES) {
        for (int tick = 0; tick < TICKS_PER_SECOND / FPS; tick++) type->step(scene);
        outbox_clear(&outbox);
        type->draw(scene, clip_add_frame(&clip));
    }
    type->destroy(scene);
    outbox_clear(&outbox);
    scene_world_kind(type)->destroy(world);
    return clip;
}

static void bench_scene(const SceneType *type, int cols, int rows, const char *seed)
{
    printf("scene %s\n", type->name);
    Clip clip = record_scene(type, cols, rows, seed);
    measure_live(&clip, BLOCKS, EFFORT_LOW);
    Figures live = measure_live(&clip, BLOCKS, EFFORT_USUAL);
    if (type->is_game) judge(&clip, live, (Figures){.bytes = 3000, .psnr = 37});
    measure(&clip, (Mode){BLOCKS, LIVE_SAVERS, EFFORT_HIGH, 256000.0 / 8 / FPS, true});
    clip_free(&clip);
}

static Clip read_clip(const char *path)
{
    PpmReader reader = {.file = fopen(path, "rb")};
    rig_require(reader.file, "cannot open the clip");
    Clip clip = {};
    Error error;
    for (PpmResult result; (result = ppm_read(&reader, &error)) != PPM_END;) {
        rig_require(result == PPM_PICTURE, error.message);
        if (!clip.count)
            clip = (Clip){reader.width / CELL_WIDTH, reader.height / CELL_HEIGHT, 0, nullptr};
        rig_require(reader.width == clip.cols * CELL_WIDTH &&
                        reader.height == clip.rows * CELL_HEIGHT,
                    "a clip's frames must be of one size, in whole cells");
        Color *pixel = clip_add_frame(&clip)->pixels;
        for (const uint8_t *rgb = reader.rgb.bytes; rgb < reader.rgb.bytes + reader.rgb.size;
             rgb += 3)
            *pixel++ = color_rgb(rgb[0], rgb[1], rgb[2]);
    }
    rig_require(clip.count, "the clip is empty");
    (void)fclose(reader.file);
    ppm_reader_free(&reader);
    return clip;
}

int main(int argc, char **argv)
{
    enum { FLIGHT, SCROLLER, STILL, SIZE, SEED, OPTION_COUNT };
    static const struct option OPTIONS[] = {{"flight", required_argument, nullptr, FLIGHT},
                                            {"scroller", required_argument, nullptr, SCROLLER},
                                            {"still", required_argument, nullptr, STILL},
                                            {"size", required_argument, nullptr, SIZE},
                                            {"seed", required_argument, nullptr, SEED},
                                            {}};
    const char *given[OPTION_COUNT] = {[SIZE] = "120x40", [SEED] = "1"};
    for (int option; (option = getopt_long(argc, argv, "", OPTIONS, nullptr)) != -1;) {
        rig_require(option < OPTION_COUNT,
                    "the options are --size, --seed, --flight, --scroller, --still");
        given[option] = optarg;
    }
    char *rest;
    int cols = (int)strtol(given[SIZE], &rest, 10),
        rows = *rest ? (int)strtol(rest + 1, nullptr, 10) : 0;
    rig_require(cols > 0 && rows > 0 && cols <= ENCODER_COLS_MAX && rows <= ENCODER_ROWS_MAX,
                "a size is COLSxROWS");
    uint64_t seed = strtoull(given[SEED], nullptr, 10);

    yardstick_microseconds = yardstick_seconds() * 1e6;
    printf("%s; one yardstick is %.1f ms; figures are for one frame\n", isa_name(isa_best()),
           yardstick_microseconds / 1e3);
    Clip clip = given[FLIGHT] ? read_clip(given[FLIGHT]) : clip_flight(cols, rows, seed, FRAMES);
    bench_flight(&clip);
    clip_free(&clip);
    clip =
        given[SCROLLER] ? read_clip(given[SCROLLER]) : clip_scroller(cols, rows, seed, FRAMES, 3);
    bench_scroller(&clip);
    clip_free(&clip);
    clip = given[STILL] ? read_clip(given[STILL]) : clip_still(cols, rows, seed, FRAMES);
    bench_still(&clip);
    clip_free(&clip);
    for (int i = 0; i < SCENE_COUNT; i++)
        if (!SCENES[i]->unseeded) bench_scene(SCENES[i], cols, rows, given[SEED]);
    return verdict_status();
}
