#include "server/cli/render_plan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "common/term/encoder.h"
#include "server/cli/config.h"
#include "server/cli/destination.h"
#include "server/cli/encode_options.h"
#include "server/session/booking.h"

enum {
    USUAL_COLS = 120,
    USUAL_ROWS = 40,
    USUAL_CAST_SECONDS = 10,
    PIXELS_SIDE_MAX = 4096,
    FRAMES_MAX = 1000 * 1000,
    START_SECONDS_MAX = 3600,
    USUAL_STILL_SAMPLES = 16,
    USUAL_FILM_SAMPLES = 4,
    SAMPLES_MAX = 1024,
    USUAL_BOUNCES = 12,
    BOUNCES_MAX = 100,
    /* Drawing fewer pixels than this takes less time than handing the frame to another thread. */
    THREADED_PIXELS_MIN = 16 * 1024,
};

static const char *const FORMAT_NAMES[] = {"ppm", "png", "bmp", "ansi", "cast", nullptr};

const Option RENDER_OPTIONS[] = {
    {.name = "seed", .value = "SEED", .help = "a number or short text (default: as for a visitor)"},
    {.name = "size",
     .value = "COLSxROWS",
     .help = "the size in cells (default: 120x40, or the terminal that shows it)"},
    {.name = "pixels", .value = "WxH", .help = "the size in pixels, instead of --size"},
    {.name = "frames", .value = "N", .help = "how many (default: 1, or 10 seconds for a cast)"},
    {.name = "start",
     .value = "SECONDS",
     .help = "the scene's time at the first frame",
     .fallback = "0"},
    {.name = "format",
     .choices = FORMAT_NAMES,
     .help = "what to write (default: as the file's name ends, or ansi without -o)"},
    {OUTPUT_OPTION},
    {GLYPHS_OPTION},
    {COLORS_OPTION},
    {RATE_OPTION},
    {FPS_OPTION},
    {.name = "samples",
     .value = "N",
     .help = "for rays: rays a pixel (default: 16, or 4 for a film)"},
    {.name = "bounces",
     .value = "N",
     .help = "for rays: the most reflections of a ray (default: 12)"},
    {.name = "workers", .value = "N", .help = "threads that draw (default: one for each core)"},
    {},
};

/* Where a path has "%d" or the like of "%04d". */
typedef struct {
    const char *start, *end; /* nullptr if nowhere */
    int digits;
} NumberSlot;

static NumberSlot find_number_slot(const char *path)
{
    for (const char *at = path; (at = strchr(at, '%')); at++) {
        if (at[1] == 'd') return (NumberSlot){.start = at, .end = at + 2};
        if (at[1] == '0' && isdigit((unsigned char)at[2]) && at[3] == 'd')
            return (NumberSlot){.start = at, .end = at + 4, .digits = at[2] - '0'};
    }
    return (NumberSlot){};
}

void render_plan_path(const RenderPlan *plan, int index, char *path, size_t capacity)
{
    NumberSlot slot = find_number_slot(plan->path);
    snprintf(path, capacity, "%.*s%0*d%s", (int)(slot.start - plan->path), plan->path, slot.digits,
             index + 1, slot.end);
}

static bool read_format(const Arguments *arguments, RenderPlan *plan, Error *error)
{
    int format = FORMAT_ANSI;
    if (!destination_read(arguments, FORMAT_NAMES, &plan->path, &format, error)) return false;
    plan->format = format;
    plan->is_numbered =
        plan->path && !render_plan_is_stream(plan) && find_number_slot(plan->path).start;
    return true;
}

/* A picture on a terminal fills it, but for a row for the prompt. */
static Size usual_size(const RenderPlan *plan)
{
    struct winsize window;
    if (plan->format != FORMAT_ANSI || plan->path ||
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col < 1 || window.ws_row < 2)
        return (Size){USUAL_COLS, USUAL_ROWS};
    return (Size){MIN(window.ws_col, ENCODER_COLS_MAX), MIN(window.ws_row - 1, ENCODER_ROWS_MAX)};
}

static bool read_size_and_look(const Arguments *arguments, RenderPlan *plan, Error *error)
{
    RecorderSetup *stream = &plan->stream;
    Size usual = usual_size(plan);
    *stream = (RecorderSetup){.cols = usual.width, .rows = usual.height, .vivid = true};
    if (!encode_options_read(arguments, stream, error)) return false;
    if (argument_given(arguments, "size") && argument_given(arguments, "pixels"))
        return error_set(error, "give --size or --pixels, not both");

    Size most = {PIXELS_SIDE_MAX, PIXELS_SIDE_MAX};
    if (render_plan_is_stream(plan))
        most = (Size){ENCODER_COLS_MAX * CELL_WIDTH, ENCODER_ROWS_MAX * CELL_HEIGHT};
    plan->pixels = (Size){stream->cols * CELL_WIDTH, stream->rows * CELL_HEIGHT};
    if (!argument_size(arguments, "pixels", (Size){1, 1}, most, &plan->pixels, error)) return false;

    plan->film.cols = stream->cols = (plan->pixels.width + CELL_WIDTH - 1) / CELL_WIDTH;
    plan->film.rows = stream->rows = (plan->pixels.height + CELL_HEIGHT - 1) / CELL_HEIGHT;
    plan->film.look = stream->look;
    plan->film.fps = stream->fps;
    return true;
}

static bool read_times(const Arguments *arguments, RenderPlan *plan, Error *error)
{
    FilmSetup *film = &plan->film;
    film->frames = plan->format == FORMAT_CAST ? USUAL_CAST_SECONDS * film->fps : 1;
    if (!argument_number(arguments, "frames", 1, FRAMES_MAX, &film->frames, error)) return false;

    const char *start = argument_text(arguments, "start");
    char *end;
    double seconds = strtod(start, &end);
    if (end == start || *end || !(seconds >= 0 && seconds <= START_SECONDS_MAX))
        return error_set(error, "--start: '%.40s' is not a time from 0 to %d seconds", start,
                         START_SECONDS_MAX);
    film->start_tick = (int)lround(seconds * TICKS_PER_SECOND);

    if ((plan->format == FORMAT_PNG || plan->format == FORMAT_BMP) && !plan->is_numbered) {
        plan->passed_frames = film->frames - 1;
        film->start_tick += plan->passed_frames * TICKS_PER_SECOND / film->fps;
        film->frames = 1;
    }
    plan->stream.frames = film->frames;
    return true;
}

static bool read_scene_and_seed(const Arguments *arguments, RenderPlan *plan, Error *error)
{
    FilmSetup *film = &plan->film;
    if (arguments->operand_count == 0)
        return error_set(error, "render needs a scene, as in 'ttyscape render %s'",
                         SCENES[0]->name);
    film->scene = scene_find(arguments->operands[0], error);
    if (!film->scene || !argument_seed(arguments, "seed", &film->seed, error)) return false;
    if (film->seed.text[0]) return true;

    film->daily = film->scene->daily;
    plan->is_random = !film->daily;
    film->seed = film->daily ? booking_seed_of_today() : random_seed();
    return true;
}

static bool read_tracing(const Arguments *arguments, FilmSetup *film, Error *error)
{
    if (!film->scene->draw_band &&
        (argument_given(arguments, "samples") || argument_given(arguments, "bounces")))
        return error_set(error, "--samples and --bounces are for rays; %s is not ray-traced",
                         film->scene->name);
    film->samples = film->frames > 1 ? USUAL_FILM_SAMPLES : USUAL_STILL_SAMPLES;
    film->bounces = USUAL_BOUNCES;
    return argument_number(arguments, "samples", 1, SAMPLES_MAX, &film->samples, error) &&
           argument_number(arguments, "bounces", 0, BOUNCES_MAX, &film->bounces, error);
}

bool render_plan_read(const Arguments *arguments, RenderPlan *plan, Error *error)
{
    *plan = (RenderPlan){};
    if (!read_scene_and_seed(arguments, plan, error) || !read_format(arguments, plan, error) ||
        !read_size_and_look(arguments, plan, error) || !read_times(arguments, plan, error) ||
        !read_tracing(arguments, &plan->film, error))
        return false;
    bool is_large = plan->pixels.width * plan->pixels.height >= THREADED_PIXELS_MIN;
    plan->film.threads = is_large ? config_core_count() : 1;
    return argument_number(arguments, "workers", 1, FILM_THREADS_MAX, &plan->film.threads, error);
}
