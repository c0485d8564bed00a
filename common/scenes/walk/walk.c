/* The `walk` and `maze` scenes: one outing, seen from above or in first person. They differ only in
 * the view and the kind of place that they begin with. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/scenes/hud.h"
#include "common/scenes/posters.h"
#include "common/scenes/walk/chart.h"
#include "common/scenes/walk/gait.h"
#include "common/scenes/walk/walker.h"
#include "common/world/places.h"
#include "common/world/survey.h"

enum {
    /* How long the first-person view waits for a key before the walker sets off. */
    FIRST_WAIT_TICKS = 3 * TICKS_PER_SECOND,
    LATER_WAIT_TICKS = 20 * TICKS_PER_SECOND,
    WALKER_STEP_TICKS = TICKS_PER_SECOND / 8, /* seen from above */
    STIR_TICKS = TICKS_PER_SECOND * 3 / 4,    /* between residents' steps in first person */
    CLOCK_TICKS = 12 * TICKS_PER_SECOND,
    /* A place costs as much as many frames, so keys make at most one in this time. */
    MAKING_TICKS = TICKS_PER_SECOND / 3,
    /* The view from above scrolls once the hero is this many tiles off its middle. */
    SLACK_ACROSS = 8,
    SLACK_DOWN = 5,
};

constexpr float SCROLL_SPEED = 48.0f; /* tiles a second */
constexpr float LOOK_AHEAD = 0.5f;    /* tiles before a corner that the walker begins to turn */
constexpr float FIND_BOB = 0.05f;     /* tiles */

typedef struct {
    SceneSetup setup;
    Outing *outing;
    Gait gait;
    Walker walker;
    bool first_person, hides_minimap;
    bool walks_itself;
    bool touched; /* the visitor has moved here, so the walker leaves them the finds */
    int wait_ticks, ticks;
    int kinds_to_pass, making_ticks; /* presses of `g` that wait, and for how long */
    int zoom;
    TilePoint focus; /* where the view from above is scrolling to */
    float focus_x, focus_y;
} Walk;

/* Puts both views at rest on the hero. */
static void settle(Walk *walk, int way)
{
    walk->gait = gait_start(walk->outing, way);
    walk->focus = walk->outing->hero;
    walk->focus_x = walk->gait.eye.x;
    walk->focus_y = walk->gait.eye.y;
}

/* Toward the well, along the path, or down the longest open way. */
static int opening_way(const LocalMap *map)
{
    enum { EAST = 0, NORTH = 6 };
    if (!local_map_is_underground(map)) return map->kind == PLACE_TOWN ? NORTH : EAST;
    int best = 0, longest = 0;
    for (int way = 0; way < 4; way++) {
        int length = 0;
        for (TilePoint at = map->start; tile_is_walkable(local_map_tile(map, at.x, at.y)); length++)
            at = tile_step(at, way);
        if (length > longest) best = way, longest = length;
    }
    return 2 * best;
}

/* On failure the old place stays. */
static bool enter(Walk *walk, Place place)
{
    Outing *outing = outing_create(walk->setup.world, &place);
    if (!outing) return false;
    outing_destroy(walk->outing);
    walk->outing = outing;
    walk->walker = (Walker){};
    walk->touched = false;
    walk->wait_ticks = FIRST_WAIT_TICKS;
    settle(walk, opening_way(&outing->map));
    return true;
}

static void enter_later_kind(Walk *walk, int kinds_on)
{
    PlaceKind kind = (walk->outing->place.kind + kinds_on) % PLACE_KINDS;
    if (enter(walk, world_first_place(walk->setup.world, kind))) return;
    walk->walks_itself = false;
    walk->wait_ticks = LATER_WAIT_TICKS;
}

static void pass_kinds_when_due(Walk *walk)
{
    if (!walk->kinds_to_pass || walk->making_ticks) return;
    enter_later_kind(walk, walk->kinds_to_pass);
    walk->kinds_to_pass = 0;
    walk->making_ticks = MAKING_TICKS;
}

static void *create(const SceneSetup *setup, PlaceKind kind, bool first_person)
{
    Walk *walk = malloc(sizeof *walk);
    if (!walk) return nullptr;
    *walk =
        (Walk){.setup = *setup, .first_person = first_person, .walks_itself = setup->unattended};
    if (enter(walk,
              setup->spot.given ? setup->spot.place : world_first_place(walk->setup.world, kind)))
        return walk;
    free(walk);
    return nullptr;
}

static void *walk_create(const SceneSetup *setup)
{
    return create(setup, PLACE_TOWN, false);
}

static void *maze_create(const SceneSetup *setup)
{
    return create(setup, PLACE_MAZE, true);
}

static void walk_destroy(void *scene)
{
    Walk *walk = scene;
    outing_destroy(walk->outing);
    free(walk);
}

static void leave(const Walk *walk)
{
    Outbox *outbox = walk->setup.outbox;
    outbox->open = "atlas";
    outbox->spot = walk->setup.spot;
    outbox->spot.given = true;
    outbox->spot.place = walk->outing->place;
    outbox->spot.x = walk->outing->place.x;
    outbox->spot.y = walk->outing->place.y;
}

static bool is_at_exit(const Walk *walk)
{
    return tile_same(walk->outing->hero, walk->outing->map.exit);
}

static void glide_actors(Outing *outing, float reach)
{
    for (Actor *actor = outing->actors; actor < outing->actors + outing->map.thing_count; actor++)
        gait_approach(&actor->x, &actor->y, actor->at, reach);
}

/* Seen from above, the residents move when the hero does. */
static void end_turn(Walk *walk, int way)
{
    outing_stir(walk->outing);
    glide_actors(walk->outing, INFINITY);
    walk->gait = gait_start(walk->outing, way);
}

/* Returns whether the key is one that moves the hero. */
static bool steer(Walk *walk, uint32_t key)
{
    static const struct {
        uint32_t key;
        int way;
        Stride stride;
    } MOVES[] = {{KEY_RIGHT, 0, TURN_RIGHT}, {KEY_DOWN, 2, STRIDE_BACK}, {KEY_LEFT, 4, TURN_LEFT},
                 {KEY_UP, 6, STRIDE_AHEAD},  {'.', 0, STRIDE_RIGHT},     {',', 4, STRIDE_LEFT}};
    size_t i = 0;
    while (i < COUNT_OF(MOVES) && MOVES[i].key != input_arrow(key)) i++;
    if (i == COUNT_OF(MOVES)) return false;
    if (walk->first_person) {
        gait_press(&walk->gait, MOVES[i].stride);
    } else {
        if (outing_step(walk->outing, MOVES[i].way) && is_at_exit(walk)) leave(walk);
        end_turn(walk, MOVES[i].way);
    }
    return true;
}

static void press(Walk *walk, uint32_t key)
{
    switch (key) {
    case 'v':
        walk->first_person = !walk->first_person;
        settle(walk, walk->gait.way);
        glide_actors(walk->outing, INFINITY);
        break;
    case 'g':
        walk->kinds_to_pass = (walk->kinds_to_pass + 1) % PLACE_KINDS;
        pass_kinds_when_due(walk);
        break;
    case 'm':
        leave(walk);
        break;
    case 'c':
        walk->hides_minimap = !walk->hides_minimap;
        break;
    case ' ':
        walk->walks_itself = !walk->walks_itself;
        walk->gait.queued = 0;
        break;
    default:
        walk->zoom = CLAMP(walk->zoom + input_more(key), -CHART_ZOOM_REACH, CHART_ZOOM_REACH);
        break;
    }
}

static void walk_event(void *scene, const InputEvent *event)
{
    Walk *walk = scene;
    if (!input_is_plain_key(event)) return;
    walk->wait_ticks = LATER_WAIT_TICKS;
    if (steer(walk, event->key)) {
        walk->walks_itself = false;
        walk->touched = true;
        walk->walker = (Walker){};
    } else if (event->action == INPUT_PRESS) {
        press(walk, input_lower(event->key));
    }
}

/* The walker never leaves for the atlas, where nobody might be to go on: it tours the places. */
static void walk_by_itself(Walk *walk)
{
    float arrears = gait_arrears(&walk->gait, walk->outing);
    if (walk->first_person && arrears < LOOK_AHEAD)
        gait_face(&walk->gait, walker_next_way(&walk->walker, walk->outing, walk->gait.way));
    if (walk->first_person ? arrears > 0 : walk->ticks % WALKER_STEP_TICKS != 0) return;
    if (is_at_exit(walk) && (walk->touched || walk->outing->found == walk->outing->finds)) {
        enter_later_kind(walk, 1);
        return;
    }
    int way = walker_step(&walk->walker, walk->outing, !walk->touched);
    if (walk->first_person)
        gait_face(&walk->gait, way);
    else
        end_turn(walk, way);
}

static bool is_off_focus(const Walk *walk)
{
    TilePoint hero = walk->outing->hero;
    return abs(hero.x - walk->focus.x) > SLACK_ACROSS || abs(hero.y - walk->focus.y) > SLACK_DOWN;
}

static void walk_step(void *scene)
{
    Walk *walk = scene;
    if (walk->making_ticks) walk->making_ticks--;
    pass_kinds_when_due(walk);
    if (walk->walks_itself) walk_by_itself(walk);
    if (walk->walks_itself || walk->first_person) walk->ticks = (walk->ticks + 1) % CLOCK_TICKS;
    if (!walk->first_person) {
        if (is_off_focus(walk)) walk->focus = walk->outing->hero;
        gait_approach(&walk->focus_x, &walk->focus_y, walk->focus, SCROLL_SPEED / TICKS_PER_SECOND);
        return;
    }
    bool was_at_exit = is_at_exit(walk);
    gait_step(&walk->gait, walk->outing, walk->walks_itself);
    if (!was_at_exit && is_at_exit(walk)) leave(walk);
    if (walk->ticks % STIR_TICKS == 0) outing_stir(walk->outing);
    glide_actors(walk->outing, 1.0f / STIR_TICKS);
    if (!walk->walks_itself && --walk->wait_ticks <= 0) walk->walks_itself = true;
}

static void draw_first_person(const Walk *walk, Canvas *canvas)
{
    const Outing *outing = walk->outing;
    Eye eye = gait_eye(&walk->gait);
    eye.seconds = (float)walk->ticks / TICKS_PER_SECOND;
    int count = outing_list_props(outing, false);
    for (Prop *prop = outing->props; prop < outing->props + count; prop++)
        prop->lift += FIND_BOB * (prop->figure == FIGURE_FIND
                                      ? sinf(eye.seconds * (float)M_PI)
                                      : fabsf(sinf((prop->x + prop->y) * 2 * (float)M_PI)));
    raycaster_draw(canvas, outing->scenery, eye, outing->props, count, walk->setup.isa);
    if (!walk->hides_minimap) chart_draw_minimap(canvas, outing, walk->gait.way);
}

static void draw_hud(const Walk *walk, Canvas *canvas)
{
    static const KeyHelp HINTS[] = {{"v", "view"}, {"m", "atlas"}, {"g", "next place"}, {}};
    const Outing *outing = walk->outing;
    Hud hud = {.name = outing->place.name, .hints = HINTS};
    hud_add_state(&hud, "%s%s", WORLD_TILE_TYPES[WORLD_TILE_PLACES + outing->place.kind].name,
                  walk->walks_itself ? ", autopilot" : "");
    snprintf(hud.score, sizeof hud.score, "$ %d/%d", outing->found, outing->finds);
    hud_draw(canvas, &hud);
    if (outing->news_steps) hud_draw_news(canvas, LABEL_INK, outing->news);
}

static void walk_draw(void *scene, Canvas *canvas)
{
    const Walk *walk = scene;
    if (walk->first_person)
        draw_first_person(walk, canvas);
    else
        chart_draw(canvas, walk->outing, walk->focus_x, walk->focus_y, walk->zoom, walk->setup.isa);
    if (!walk->setup.unattended) draw_hud(walk, canvas);
}

static SceneStatus walk_status(const void *scene)
{
    const Walk *walk = scene;
    bool scrolls = is_off_focus(walk) || walk->focus_x != (float)walk->focus.x + 0.5f ||
                   walk->focus_y != (float)walk->focus.y + 0.5f;
    bool moves = walk->first_person || walk->walks_itself || walk->kinds_to_pass || scrolls;
    return (SceneStatus){.still = !moves};
}

static const KeyHelp KEYS[] = {
    {"Arrows", "walk; turn in first person"},
    {", .", "sidestep"},
    {"v", "view, from above or in first person"},
    {"+, -", "zoom in, out, from above"},
    {"c", "minimap, in first person"},
    {"Space", "autopilot"},
    {"g", "next place, of another kind"},
    {"m", "atlas"},
    {},
};

#define SHARED_HOOKS                                                                               \
    .keys = KEYS, .needs_world = true, .previews = true, .event = walk_event, .step = walk_step,   \
    .draw = walk_draw, .status = walk_status, .destroy = walk_destroy

const SceneType WALK_SCENE = {.name = "walk",
                              .title = "Walk through towns and caves",
                              .about =
                                  "Forests, river banks, towns and dungeons, with you as the @.",
                              .create = walk_create,
                              .draw_poster = poster_town,
                              SHARED_HOOKS};
const SceneType MAZE_SCENE = {.name = "maze",
                              .title = "A maze in first person",
                              .about = "The same places through your own eyes. Find the way out.",
                              .create = maze_create,
                              .draw_poster = poster_corridor,
                              SHARED_HOOKS};
