/* Drives every scene in the table with random keys, mouse events, looks and sizes. */
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/scenes/table.h"
#include "common/stage/preview.h"
#include "common/stage/stage.h"
#include "tests/support/unit.h"

enum { FRAMES = 240, LARGEST_EVERY_FRAMES = 120, OVERLAYS_FROM_FRAME = 160 };

static InputEvent random_key(Random *random, bool overlays)
{
    static const uint32_t KEYS[] = {
        ' ',       ' ',           KEY_UP,     KEY_DOWN,    KEY_LEFT,      KEY_RIGHT, KEY_RIGHT,
        KEY_ENTER, KEY_BACKSPACE, KEY_ESCAPE, KEY_PAGE_UP, KEY_PAGE_DOWN, 0x20AC};
    uint32_t key = random_next(random) % 3 ? KEYS[random_next(random) % COUNT_OF(KEYS)]
                                           : (uint32_t)random_between(random, '!', '~');
    if (overlays && random_next(random) % 12 == 0) key = random_next(random) % 4 ? KEY_TAB : '?';
    int action = random_between(random, -3, INPUT_RELEASE);
    return (InputEvent){.key = key,
                        .action = action < INPUT_PRESS ? INPUT_PRESS : action,
                        .will_release = random_next(random) % 2,
                        .age_ticks = random_between(random, 0, 40)};
}

/* A terminal may report a cell that is off the picture, and lose any press or release. */
static InputEvent random_mouse(Random *random, int cols, int rows)
{
    static const InputAction ACTIONS[] = {INPUT_PRESS, INPUT_MOVE, INPUT_MOVE, INPUT_RELEASE};
    int beyond = random_next(random) % 8 ? 0 : 9999;
    return (InputEvent){.key = (uint32_t)random_between(random, KEY_MOUSE_LEFT, KEY_WHEEL_DOWN),
                        .action = ACTIONS[random_next(random) % COUNT_OF(ACTIONS)],
                        .control = random_next(random) % 8 == 0,
                        .col = random_between(random, -beyond, cols - 1 + beyond),
                        .row = random_between(random, -beyond, rows - 1 + beyond)};
}

static uint64_t hash_of(const Canvas *canvas)
{
    uint64_t hash = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++) hash = hash * 31 + canvas->pixels[i];
    for (const TextCell *cell = canvas->text; cell < canvas->text + canvas->cols * canvas->rows;
         cell++)
        hash = ((hash * 31 + (uint64_t)cell->letter) * 31 + cell->fg) * 31 + cell->bg;
    return hash;
}

static uint64_t draw(Stage *stage, Canvas *canvas, int cols, int rows, Look look)
{
    assert_true(canvas_begin(canvas, cols, rows, look));
    stage_draw(stage, canvas);
    return hash_of(canvas);
}

/* Returns a hash of every frame. */
static uint64_t play_at_random(const SceneType *scene, const void *world, Canvas *canvas)
{
    Random random = random_start(7, 0);
    Stage *stage = stage_create();
    assert_true(stage_open(stage, scene, (SceneSetup){.any_world = world, .isa = isa_best()}));
    uint64_t hash = 0;
    int cols = 80, rows = 24;
    for (int frame = 1; frame <= FRAMES; frame++) {
        InputEvent key = random_key(&random, frame >= OVERLAYS_FROM_FRAME);
        InputEvent mouse = random_mouse(&random, cols, rows);
        stage_event(stage, &key);
        stage_event(stage, &mouse);
        stage_advance(stage, random_between(&random, 0, 30));
        outbox_clear(stage_outbox(stage));
        Look look = {.colors = random_between(&random, 0, COLORS_COUNT - 1)};
        look.glyphs = random_between(&random, 0, GLYPHS_COUNT - 1);
        cols = frame % LARGEST_EVERY_FRAMES ? random_between(&random, 20, 130) : 400;
        rows = frame % LARGEST_EVERY_FRAMES ? random_between(&random, 8, 45) : 120;
        uint64_t picture = draw(stage, canvas, cols, rows, look);
        hash = hash * 31 + picture;

        /* The server draws nothing for as long as the stage says that nothing changes. */
        int still_ticks = stage_is_still(stage) ? TICKS_PER_SECOND : stage_still_ticks(stage) - 1;
        if (still_ticks <= 0) continue;
        stage_advance(stage, still_ticks);
        if (draw(stage, canvas, cols, rows, look) != picture)
            fail_msg("%s moved at rest", scene->name);
    }
    stage_destroy(stage);
    return hash;
}

/* The second play starts on the first one's leftovers, so a pixel left unpainted shows too. */
static void every_scene_draws_the_same_frames_from_the_same_inputs(void **)
{
    for (int i = 0; i < SCENE_COUNT; i++) {
        const WorldKind *kind = scene_world_kind(SCENES[i]);
        void *world = SCENES[i]->needs_world ? kind->create(0, isa_best()) : nullptr;
        Canvas canvas = {};
        uint64_t first = play_at_random(SCENES[i], world, &canvas);
        if (play_at_random(SCENES[i], world, &canvas) != first)
            fail_msg("%s differs", SCENES[i]->name);
        canvas_free(&canvas);
        kind->destroy(world);
    }
}

/* The cursor rests on each row in turn, in a visit that has a world to show. */
static void every_preview_plays_at_any_size_and_comes_to_rest(void **)
{
    World *world = world_create(0, isa_best());
    Stage *stage = stage_create();
    Canvas canvas = {};
    SceneSetup setup = {.world = world, .isa = isa_best()};
    assert_true(stage_open(stage, scene_find("snake", &(Error){}), setup));
    stage_event(stage, &(InputEvent){.key = KEY_TAB});
    for (int row = 0; row < SCENE_COUNT + 3; row++) {
        stage_event(stage, &(InputEvent){.key = KEY_DOWN});
        for (int size = 0; size < 24; size++) {
            Look look = {size % COLORS_COUNT, size % GLYPHS_COUNT};
            draw(stage, &canvas, 135 - 5 * size, 8 + size * 7 % 33, look);
            stage_advance(stage, TICKS_PER_SECOND);
        }
        assert_true(stage_is_still(stage));
    }
    canvas_free(&canvas);
    stage_destroy(stage);
    world_destroy(world);
}

static uint64_t preview_without_a_world(const SceneType *type, Canvas *canvas)
{
    Preview preview = {};
    preview_choose(&preview, type, type, &(SceneSetup){.isa = isa_best()});
    assert_true(canvas_begin(canvas, 40, 14, (Look){COLORS_TRUE, GLYPHS_BLOCKS}));
    preview_draw(&preview, canvas, (Panel){.cols = canvas->cols, .rows = canvas->rows});
    preview_close(&preview);
    return hash_of(canvas);
}

static void scenes_that_need_a_world_each_have_their_own_poster(void **)
{
    Canvas canvas = {};
    for (int i = 0; i < SCENE_COUNT; i++)
        for (int other = 0; other < i && SCENES[i]->needs_world; other++)
            assert_int_not_equal(preview_without_a_world(SCENES[i], &canvas),
                                 preview_without_a_world(SCENES[other], &canvas));
    canvas_free(&canvas);
}

static void a_preview_in_blocks_has_no_edge_at_a_quarter_of_a_cell(void **)
{
    Canvas canvas = {};
    for (int i = 0; i < SCENE_COUNT; i++) {
        preview_without_a_world(SCENES[i], &canvas);
        for (int y = 0; y < canvas.height; y += 2)
            assert_memory_equal(canvas.pixels + y * canvas.width,
                                canvas.pixels + (y + 1) * canvas.width,
                                canvas.width * sizeof(Color));
    }
    canvas_free(&canvas);
}

static void p_brings_every_scene_to_rest(void **)
{
    enum { REFINING_FRAMES_MAX = 200 };
    for (int i = 0; i < SCENE_COUNT; i++) {
        const WorldKind *kind = scene_world_kind(SCENES[i]);
        void *world = SCENES[i]->needs_world ? kind->create(0, isa_best()) : nullptr;
        Stage *stage = stage_create();
        Canvas canvas = {};
        assert_true(
            stage_open(stage, SCENES[i], (SceneSetup){.any_world = world, .isa = isa_best()}));
        stage_advance(stage, 10 * TICKS_PER_SECOND);
        stage_event(stage, &(InputEvent){.key = KEY_UP});
        stage_advance(stage, 1);
        stage_event(stage, &(InputEvent){.key = 'P'});
        for (int frame = 0; !stage_is_still(stage); frame++) {
            if (frame == REFINING_FRAMES_MAX) fail_msg("%s goes on", SCENES[i]->name);
            draw(stage, &canvas, 20, 8, (Look){COLORS_TRUE, GLYPHS_BLOCKS});
        }
        canvas_free(&canvas);
        stage_destroy(stage);
        kind->destroy(world);
    }
}

static void every_scenes_words_fit_the_menu(void **)
{
    for (int i = 0; i < SCENE_COUNT; i++) {
        assert_in_range(strlen(SCENES[i]->name), 1, SCENE_NAME_MAX);
        assert_in_range(strlen(SCENES[i]->title), 1, SCENE_TITLE_MAX);
        if (SCENES[i]->about) assert_in_range(strlen(SCENES[i]->about), 1, SCENE_ABOUT_MAX);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_draws_the_same_frames_from_the_same_inputs),
        cmocka_unit_test(every_preview_plays_at_any_size_and_comes_to_rest),
        cmocka_unit_test(scenes_that_need_a_world_each_have_their_own_poster),
        cmocka_unit_test(a_preview_in_blocks_has_no_edge_at_a_quarter_of_a_cell),
        cmocka_unit_test(p_brings_every_scene_to_rest),
        cmocka_unit_test(every_scenes_words_fit_the_menu),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
