/* `ttyscape render`: a scene as pictures or as ANSI video, with no server. */
#include <math.h>
#include <unistd.h>

#include "common/scenes/table.h"
#include "server/base/clock.h"
#include "server/cli/destination.h"
#include "server/cli/render_plan.h"

constexpr uint64_t PROGRESS_DELAY = SECOND;
constexpr uint64_t PROGRESS_PERIOD = 200 * MILLISECOND;

typedef struct {
    uint64_t started_at, due_at; /* NEVER if it is not wanted */
    bool is_showing;
} Progress;

typedef struct {
    const RenderPlan *plan;
    Output output; /* unless the files are numbered */
    Recorder *recorder;
    Progress progress;
} Job;

static void show_progress(void *owner, double done)
{
    static const char BAR[] = "####################";
    Job *job = owner;
    Progress *progress = &job->progress;
    int total = job->plan->film.frames, width = sizeof BAR - 1;
    uint64_t now = clock_now();
    if (now < progress->due_at) return;
    double seconds_left = (double)(now - progress->started_at) / SECOND / done * (total - done);
    fprintf(stderr, "\r[%-*.*s] %3d%%  frame %d of %d, %.0f s left\033[K", width,
            (int)(done / total * width), BAR, (int)(done / total * 100), (int)ceil(done), total,
            seconds_left);
    progress->due_at = now + PROGRESS_PERIOD;
    progress->is_showing = true;
}

static bool develop_picture(void *owner, FilmFrame *frame)
{
    const RenderPlan *plan = ((const Job *)owner)->plan;
    return picture_append(&frame->bytes, (PictureFormat)plan->format, &frame->canvas,
                          plan->pixels.width, plan->pixels.height);
}

static bool write_numbered_file(const RenderPlan *plan, const FilmFrame *frame, Error *error)
{
    char path[PATH_MAX + 1]; /* so that a path that had to be cut is still refused as too long */
    render_plan_path(plan, frame->index, path, sizeof path);
    Output output;
    if (!output_open(&output, path, error)) return false;
    bool written = output_write(&output, frame->bytes.bytes, frame->bytes.size, error);
    return output_close(&output, written, error);
}

static bool deliver(void *owner, const FilmFrame *frame, Error *error)
{
    Job *job = owner;
    if (job->recorder) return recorder_write(job->recorder, &frame->canvas, error);
    if (job->plan->is_numbered) return write_numbered_file(job->plan, frame, error);
    return output_write(&job->output, frame->bytes.bytes, frame->bytes.size, error);
}

static bool shoot(Job *job, Error *error)
{
    FilmSetup film = job->plan->film;
    film.develop = job->recorder ? nullptr : develop_picture;
    film.deliver = deliver;
    film.report = show_progress;
    film.owner = job;

    uint64_t now = clock_now();
    bool is_wanted = isatty(STDERR_FILENO) && !job->output.is_terminal;
    job->progress =
        (Progress){.started_at = now, .due_at = is_wanted ? now + PROGRESS_DELAY : NEVER};
    bool ok = film_shoot(&film, error);
    if (job->progress.is_showing) fputs("\r\033[K", stderr);
    return ok;
}

static bool shoot_stream(Job *job, Error *error)
{
    const RenderPlan *plan = job->plan;
    char title[128];
    snprintf(title, sizeof title, "ttyscape %s %s", plan->film.scene->name, plan->film.seed.text);
    RecorderSetup stream = plan->stream;
    stream.cast_title = plan->format == FORMAT_CAST ? title : nullptr;
    job->recorder = recorder_create(&stream, &job->output, error);
    bool ok = job->recorder && shoot(job, error) && recorder_finish(job->recorder, error);
    recorder_destroy(job->recorder);
    return ok;
}

static ExitStatus render(const RenderPlan *plan, Error *error)
{
    Job job = {.plan = plan};
    if (plan->is_numbered) return shoot(&job, error) ? STATUS_DONE : STATUS_FAILED;

    bool is_stream = render_plan_is_stream(plan);
    ExitStatus status = destination_open(&job.output, plan->path, !is_stream, error);
    if (status != STATUS_DONE) return status;
    bool ok = is_stream ? shoot_stream(&job, error) : shoot(&job, error);
    return output_close(&job.output, ok, error) ? STATUS_DONE : STATUS_FAILED;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    RenderPlan plan;
    if (!render_plan_read(arguments, &plan, error)) return STATUS_USAGE;
    ExitStatus status = render(&plan, error);
    if (status != STATUS_DONE) return status;

    /* These come last, so that a failure is one line and a picture does not cover them. */
    if (plan.is_random) fprintf(stderr, "seed %s\n", plan.film.seed.text);
    if (plan.passed_frames)
        fprintf(stderr,
                "only frame %d was written, as this format holds one; for a file a frame, "
                "put %%d in the name\n",
                plan.passed_frames + 1);
    return STATUS_DONE;
}

const Command RENDER_COMMAND = {
    .name = "render",
    .summary = "write a scene as pictures or as ANSI video",
    .usage = "SCENE",
    .details = "Games play themselves. A cell is 2x4 pixels. ppm, ansi and cast hold any number\n"
               "of frames. png and bmp hold the last one, unless the name has %d or the like of\n"
               "%04d, which gives each frame a file, numbered from 1.\n"
               "\n"
               "  ttyscape render fly --seed 42 --pixels 1920x1080 -o fly.png\n"
               "  ttyscape render run --frames 600 -o run.cast\n",
    .options = RENDER_OPTIONS,
    .operands_max = 1,
    .operand_word = scene_word,
    .run = run,
};
