/* A stay in one place: where the visitor and the residents are, and what has been seen and found.
 * It moves by whole tiles, and knows nothing of either view. One thread at a time. */
#pragma once

#include "common/base/random.h"
#include "common/render/local/scenery.h"

enum { NEWS_MAX = 96 };

/* Ways are eighths of a turn to the right from east. */
extern const TilePoint EIGHT_WAYS[8];

typedef struct {
    Tile kind;
    TilePoint at;
    bool taken; /* a find */
    int way;    /* a resident's, as an index into TILE_STEPS */
    float x, y; /* where it is shown, which trails `at` */
} Actor;

typedef struct {
    Place place;
    LocalMap map;
    Scenery *scenery;
    Random random;

    TilePoint hero;
    uint8_t *sight; /* for each tile, as render/local/overhead.h takes it */
    Actor *actors;  /* one for each of the map's things */
    Prop *props;    /* room for them all and the hero, for whoever draws */
    int finds, found;

    char news[NEWS_MAX];
    int news_steps; /* that it still shows for */

    int32_t *order; /* working memory for floods */
    uint8_t *ways_back;
} Outing;

Outing *outing_create(const World *world, const Place *place);
void outing_destroy(Outing *outing);

/* Steps the hero one tile, and returns whether it went. A slanting step that is blocked slides
 * along the wall. Walking into a resident, a door or the well brings news instead. */
bool outing_step(Outing *outing, int way);

/* Puts the hero on a walkable tile, whoever is there. */
void outing_arrive(Outing *outing, TilePoint at);

/* Gives each resident a chance to take a step. */
void outing_stir(Outing *outing);

/* The nearest find by the way there, or else the exit. */
TilePoint outing_next_goal(Outing *outing);

/* Fills `props` with the actors that can be seen, and returns their count. */
int outing_list_props(const Outing *outing, bool only_known);

static inline int outing_sight(const Outing *outing, TilePoint at)
{
    return outing->sight[at.y * outing->map.width + at.x];
}
