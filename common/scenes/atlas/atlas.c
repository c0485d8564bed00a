/* The atlas scene: the world from above. Only keys change it, so it is always still. */
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/scenes/atlas/page.h"
#include "common/scenes/posters.h"
#include "common/scenes/scene.h"

/* Pixels. A step is whole cells, and short enough that the cursor can catch any place. */
enum { STEP = 8, LEAP = 5 * STEP, CATCH = 6 };

/* Units to a pixel. A step at any of these goes a whole number of times around the world. */
constexpr float SCALE_NEAREST = 0.25f;
constexpr float SCALE_AT_A_SPOT = 2.0f;
constexpr float SCALE_USUAL = 4.0f;
constexpr float SCALE_FURTHEST = 8.0f;

typedef struct {
    Page page;
    Outbox *outbox;
    uint64_t toured; /* a bit for each place that Space has been to */
} Atlas;

static_assert(WORLD_PLACES < 64, "a bit for each place");

static void move_to(Page *page, float x, float y)
{
    page->x = x < 0 || x >= WORLD_SIZE ? world_wrap(x) : x;
    page->y = y < 0 || y >= WORLD_SIZE ? world_wrap(y) : y;
    const Place *nearest = world_nearest_place(page->world, x, y);
    page->chosen = place_distance(nearest, x, y) <= CATCH * page->scale ? nearest : nullptr;
}

static void *atlas_create(const SceneSetup *setup)
{
    Atlas *atlas = malloc(sizeof *atlas);
    if (!atlas) return nullptr;
    *atlas = (Atlas){.outbox = setup->outbox,
                     .page = {.world = setup->world,
                              .isa = setup->isa,
                              .scale = setup->spot.given ? SCALE_AT_A_SPOT : SCALE_USUAL,
                              .flight = setup->spot,
                              .shows_legend = !setup->unattended,
                              .shows_cursor = !setup->unattended}};
    Place town = world_first_place(setup->world, PLACE_TOWN);
    const Spot *spot = &setup->spot;
    move_to(&atlas->page, spot->given ? spot->x : town.x, spot->given ? spot->y : town.y);
    return atlas;
}

static void open_here(const Atlas *atlas, const char *scene)
{
    const Page *page = &atlas->page;
    Spot *spot = &atlas->outbox->spot;
    atlas->outbox->open = scene;
    *spot = page->flight;
    spot->given = true;
    spot->x = page->x;
    spot->y = page->y;
    if (page->chosen) spot->place = *page->chosen;
}

/* To the nearest place that this tour has not been to. After the last, a new tour begins. */
static void tour(Atlas *atlas)
{
    Page *page = &atlas->page;
    const Place *places = world_places(page->world), *next = places;
    uint64_t here = page->chosen ? 1ull << (page->chosen - places) : 0;
    atlas->toured |= here;
    if (atlas->toured == (1ull << WORLD_PLACES) - 1) atlas->toured = here;
    float least = INFINITY;
    for (int i = 0; i < WORLD_PLACES; i++) {
        float distance = place_distance(&places[i], page->x, page->y);
        if (atlas->toured >> i & 1 || distance >= least) continue;
        least = distance;
        next = &places[i];
    }
    move_to(page, next->x, next->y);
}

/* Returns whether the key is one that pans or zooms. */
static bool move_by_key(Page *page, uint32_t key)
{
    uint32_t arrow = input_arrow(key);
    float step = page->scale * (input_lower(key) != key ? LEAP : STEP);
    float x = page->x + step * (float)((arrow == KEY_RIGHT) - (arrow == KEY_LEFT));
    float y = page->y + step * (float)((arrow == KEY_UP) - (arrow == KEY_DOWN));
    if (input_more(key)) {
        bool nearer = input_more(key) > 0;
        page->scale = CLAMP(page->scale * (nearer ? 0.5f : 2), SCALE_NEAREST, SCALE_FURTHEST);
        /* A closer look at a place keeps it under the cursor. */
        if (nearer && page->chosen) {
            x = page->chosen->x;
            y = page->chosen->y;
        }
    } else if (arrow < KEY_UP || arrow > KEY_RIGHT) {
        return false;
    }
    move_to(page, x, y);
    return true;
}

static void atlas_event(void *scene, const InputEvent *event)
{
    Atlas *atlas = scene;
    Page *page = &atlas->page;
    uint32_t key = input_lower(event->key);
    if (!input_is_plain_key(event)) return;
    if (move_by_key(page, event->key) || event->action != INPUT_PRESS) return;
    if (key == KEY_ENTER && page->chosen) {
        open_here(atlas, "walk");
    } else if (key == KEY_ENTER) {
        const Place *nearest = world_nearest_place(page->world, page->x, page->y);
        move_to(page, nearest->x, nearest->y);
    } else if (key == ' ') {
        tour(atlas);
    } else if (key == 'm') {
        open_here(atlas, "fly");
    } else if (key == 'l') {
        page->shows_legend = !page->shows_legend;
    }
}

static void atlas_step(void *)
{
}

static void atlas_draw(void *scene, Canvas *canvas)
{
    page_draw(&((const Atlas *)scene)->page, canvas);
}

static SceneStatus atlas_status(const void *)
{
    return (SceneStatus){.still = true};
}

static const KeyHelp KEYS[] = {
    {"Arrows", "pan; capital WASD goes further"},
    {"+, -", "zoom in, out"},
    {"Space", "next place"},
    {"Enter", "land, or go to the nearest place"},
    {"m", "fly from here"},
    {"l", "legend"},
    {},
};

const SceneType ATLAS_SCENE = {
    .name = "atlas",
    .title = "See the world from above",
    .about = "A map of the whole world to pan and zoom, and the way into its places.",
    .keys = KEYS,
    .needs_world = true,
    .previews = true,
    .create = atlas_create,
    .event = atlas_event,
    .step = atlas_step,
    .draw = atlas_draw,
    .draw_poster = poster_island,
    .status = atlas_status,
    .destroy = free,
};
