#include "server/media/film.h"

#include <uv.h>

#include "common/base/numbers.h"
#include "common/stage/stage.h"

typedef struct {
    const FilmSetup *setup;
    const void *world;
    int cameras, painters; /* threads for frames, and for the bands of one; one of these is 1 */

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t turn_changed;
    int turn; /* the frame to deliver next */
    bool failed;
    Error *error;
} Film;

/* One of several threads that do the same work. */
typedef struct {
    Film *film;
    void *task;
    int number;
    uv_thread_t thread;
} Hand;

/* A frame that is drawn in bands. The film's lock guards the counts. */
typedef struct {
    const Stage *stage;
    FilmFrame *frame;
    int bands, taken, finished;
} Mural;

/* Returns false if the film has failed meanwhile. */
static bool await_turn(Film *film, int index)
{
    uv_mutex_lock(&film->lock);
    while (film->turn != index && !film->failed) uv_cond_wait(&film->turn_changed, &film->lock);
    bool ok = !film->failed;
    uv_mutex_unlock(&film->lock);
    return ok;
}

/* `failure` is nullptr if all is well. */
static void end_turn(Film *film, const Error *failure)
{
    uv_mutex_lock(&film->lock);
    if (failure && !film->failed) *film->error = *failure;
    film->failed |= failure != nullptr;
    film->turn++;
    uv_cond_broadcast(&film->turn_changed);
    uv_mutex_unlock(&film->lock);
}

/* Runs `work` on `count` threads, this one among them, and waits for them all. */
static void work_together(Film *film, int count, void (*work)(void *hand), void *task)
{
    Hand hands[FILM_THREADS_MAX] = {{.film = film, .task = task}};
    int started = 1;
    for (; started < count; started++) {
        hands[started] = (Hand){.film = film, .task = task, .number = started};
        int status = uv_thread_create(&hands[started].thread, work, &hands[started]);
        if (status == 0) continue;
        Error error;
        error_set(&error, "cannot start a thread: %s; try --workers 1", uv_strerror(status));
        end_turn(film, &error);
        break;
    }
    work(&hands[0]);
    while (--started) uv_thread_join(&hands[started].thread);
}

static void paint_bands(void *argument)
{
    const Hand *hand = argument;
    Film *film = hand->film;
    const FilmSetup *setup = film->setup;
    Mural *mural = hand->task;
    uv_mutex_lock(&film->lock);
    while (mural->taken < mural->bands && !film->failed) {
        int band = mural->taken++;
        uv_mutex_unlock(&film->lock);
        stage_draw_band(mural->stage, &mural->frame->canvas, band);
        uv_mutex_lock(&film->lock);
        mural->finished++;
        if (setup->report)
            setup->report(setup->owner,
                          mural->frame->index + (double)mural->finished / mural->bands);
    }
    uv_mutex_unlock(&film->lock);
}

static bool draw_frame(Film *film, Stage *stage, int64_t *tick, FilmFrame *frame)
{
    const FilmSetup *setup = film->setup;
    int64_t due = setup->start_tick + (int64_t)frame->index * TICKS_PER_SECOND / setup->fps;
    for (; *tick < due; ++*tick) {
        stage_advance(stage, 1);
        outbox_clear(stage_outbox(stage));
    }
    if (!canvas_begin(&frame->canvas, setup->cols, setup->rows, setup->look)) return false;
    if (setup->scene->draw_band) {
        Mural mural = {
            .stage = stage, .frame = frame, .bands = howmany(frame->canvas.height, BAND_HEIGHT)};
        work_together(film, MIN(film->painters, mural.bands), paint_bands, &mural);
    } else {
        stage_draw(stage, &frame->canvas);
    }
    frame->bytes.size = 0;
    return !setup->develop || setup->develop(setup->owner, frame);
}

static void shoot(void *argument)
{
    const Hand *camera = argument;
    Film *film = camera->film;
    const FilmSetup *setup = film->setup;
    SceneSetup scene = {.seed = setup->seed,
                        .daily = setup->daily,
                        .any_world = film->world,
                        .samples = setup->samples,
                        .bounces = setup->bounces,
                        .unattended = true,
                        .isa = isa_best()};
    Stage *stage = stage_create();
    bool opened = stage && stage_open(stage, setup->scene, scene);

    FilmFrame frame = {.index = camera->number};
    for (int64_t tick = 0; frame.index < setup->frames; frame.index += film->cameras) {
        bool ok = opened && draw_frame(film, stage, &tick, &frame);
        if (!await_turn(film, frame.index)) break;
        Error error;
        ok = ok ? setup->deliver(setup->owner, &frame, &error) : error_set(&error, "out of memory");
        if (ok && setup->report) setup->report(setup->owner, frame.index + 1);
        end_turn(film, ok ? nullptr : &error);
        if (!ok) break;
    }
    canvas_free(&frame.canvas);
    buffer_free(&frame.bytes);
    if (stage) stage_destroy(stage);
}

bool film_shoot(const FilmSetup *setup, Error *error)
{
    const WorldKind *kind = scene_world_kind(setup->scene);
    void *world = nullptr;
    if (setup->scene->needs_world && !(world = kind->create(setup->seed.value, isa_best())))
        return error_set(error, "out of memory");

    int threads = MIN(setup->threads, FILM_THREADS_MAX);
    Film film = {.setup = setup,
                 .world = world,
                 .cameras = setup->scene->draw_band ? 1 : MIN(threads, setup->frames),
                 .painters = setup->scene->draw_band ? threads : 1,
                 .error = error};
    uv_mutex_init(&film.lock);
    uv_cond_init(&film.turn_changed);
    work_together(&film, film.cameras, shoot, nullptr);
    uv_cond_destroy(&film.turn_changed);
    uv_mutex_destroy(&film.lock);
    kind->destroy(world);
    return !film.failed;
}
