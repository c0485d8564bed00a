#include "server/media/film.h"

#include <uv.h>

#include "common/base/numbers.h"
#include "common/scenes/stage.h"

typedef struct {
    const FilmSetup *setup;
    const World *world;
    int threads;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t turn_changed;
    int turn; /* the frame to deliver next */
    bool failed;
    Error *error;
} Film;

typedef struct {
    Film *film;
    int first_frame;
    uv_thread_t thread;
} Camera;

/* Returns false if the film has failed meanwhile. */
static bool await_turn(Film *film, int index)
{
    uv_mutex_lock(&film->lock);
    while (film->turn != index && !film->failed) uv_cond_wait(&film->turn_changed, &film->lock);
    bool ok = !film->failed;
    uv_mutex_unlock(&film->lock);
    return ok;
}

/* `failure` is NULL if all is well. */
static void end_turn(Film *film, const Error *failure)
{
    uv_mutex_lock(&film->lock);
    if (failure && !film->failed) *film->error = *failure;
    film->failed |= failure != NULL;
    film->turn++;
    uv_cond_broadcast(&film->turn_changed);
    uv_mutex_unlock(&film->lock);
}

static bool draw_frame(const FilmSetup *setup, Stage *stage, int64_t *tick, FilmFrame *frame)
{
    int64_t due = setup->start_tick + (int64_t)frame->index * TICKS_PER_SECOND / setup->fps;
    for (; *tick < due; ++*tick) {
        stage_advance(stage, 1);
        outbox_clear(stage_outbox(stage));
    }
    if (!canvas_begin(&frame->canvas, setup->cols, setup->rows, setup->look)) return false;
    stage_draw(stage, &frame->canvas);
    frame->bytes.size = 0;
    return !setup->develop || setup->develop(setup->owner, frame);
}

static void shoot(void *argument)
{
    const Camera *camera = argument;
    Film *film = camera->film;
    const FilmSetup *setup = film->setup;
    SceneSetup scene = {.seed = setup->seed,
                        .daily = setup->daily,
                        .world = film->world,
                        .unattended = true,
                        .isa = isa_best()};
    Stage *stage = stage_create();
    bool opened = stage && stage_open(stage, setup->scene, scene);

    FilmFrame frame = {.index = camera->first_frame};
    for (int64_t tick = 0; frame.index < setup->frames; frame.index += film->threads) {
        bool ok = opened && draw_frame(setup, stage, &tick, &frame);
        if (!await_turn(film, frame.index)) break;
        Error error;
        ok = ok ? setup->deliver(setup->owner, &frame, &error) : error_set(&error, "out of memory");
        end_turn(film, ok ? NULL : &error);
        if (!ok) break;
    }
    canvas_free(&frame.canvas);
    buffer_free(&frame.bytes);
    if (stage) stage_destroy(stage);
}

static void shoot_with_every_camera(Film *film)
{
    Camera cameras[FILM_THREADS_MAX] = {{.film = film}};
    int started = 1;
    for (; started < film->threads; started++) {
        cameras[started] = (Camera){.film = film, .first_frame = started};
        int status = uv_thread_create(&cameras[started].thread, shoot, &cameras[started]);
        if (status == 0) continue;
        Error error;
        error_set(&error, "cannot start a thread: %s; try --workers 1", uv_strerror(status));
        end_turn(film, &error);
        break;
    }
    shoot(&cameras[0]);
    while (--started) uv_thread_join(&cameras[started].thread);
}

bool film_shoot(const FilmSetup *setup, Error *error)
{
    World *world = NULL;
    if (setup->scene->needs_world && !(world = world_create(setup->seed.value, isa_best())))
        return error_set(error, "out of memory");

    Film film = {.setup = setup,
                 .world = world,
                 .threads = MIN(MIN(setup->threads, setup->frames), FILM_THREADS_MAX),
                 .error = error};
    uv_mutex_init(&film.lock);
    uv_cond_init(&film.turn_changed);
    shoot_with_every_camera(&film);
    uv_cond_destroy(&film.turn_changed);
    uv_mutex_destroy(&film.lock);
    if (world) world_destroy(world);
    return !film.failed;
}
