/* What covers the land and the sea bed, and its colour in white light, for paint_kernel.c. Each
 * ground has a score that noise makes ragged, and shows where its score is above 0. */
#pragma once

#include "common/canvas/tint.h"
#include "common/world/field.h"

enum { SNOW = 0xE8EEFA, FOAM = 0xF4FAFA };

/* The lie of the land at a vector of cells. */
typedef struct {
    Points at, slope;
    Floats height, steepness;
    Floats hollow;   /* units that it lies below its wider surroundings */
    Floats crease;   /* units that it lies below the cells around it */
    Floats moisture; /* broad noise */
    Floats patches;  /* fine noise */
    Floats speckle;  /* the finest noise */
    Heaps crowns;    /* of trees, if any grow here */
    Floats sunlit;   /* 0 in the shadow of land or cloud, to 1 */
    Floats river;    /* 1 at its edge, more in it, and 0 beyond its banks */
    Floats clearing; /* 0 in the wild, to 1 in the middle of a place */
} Site;

/* How much of each ground shows, 0 to 1. Each lies over those before it, and all over grass. */
typedef struct {
    Floats beach, rock, forest, snow;
} Cover;

/* Woods like damp hollows, and keep off the shore, cliffs and heights. They end tree by tree. */
LANES_INLINE Floats cover_forest(const Site *site, const Climate *climate, Floats above_trees,
                                 Floats cliff)
{
    Floats damp = site->moisture * 0.6f + lanes_clamp(site->hollow, -3, 3) * 0.05f;
    Floats edge =
        site->patches * 0.2f + site->crowns.lot * 0.22f + (site->crowns.height - 0.6f) * 0.3f;
    Floats harsh = (lanes_at_least(above_trees + 0.25f, 0) + lanes_at_least(cliff, 0)) * 2 +
                   lanes_ramp(3.5f, 0.8f, site->height) + site->clearing * 2.5f +
                   lanes_ramp(0.2f, 0.7f, site->river) * 3;
    Floats score = (climate->forest_share - 0.5f) * 2 + damp + edge - harsh;
    return lanes_smooth(-0.07f, 0.07f, score) * lanes_ramp(0.4f, 1, site->height);
}

/* Snow reaches lower in gullies and away from the sun, and slides off all but the highest cliffs.
 */
LANES_INLINE Floats cover_snow(const Site *site, const Climate *climate, Floats ragged)
{
    Floats shelter = site->crease * 6 + site->hollow * 0.7f + site->slope.y * 3;
    Floats score = site->height - climate->snow_line + ragged * 4 + site->moisture * 5 + shelter;
    Floats grip = site->crease * 0.5f - site->moisture * 0.25f + lanes_at_most(score, 45) * 0.016f;
    return lanes_smooth(-2, 2, score) * lanes_smooth(1.6f, 1.2f, site->steepness - grip);
}

LANES_INLINE Cover cover_site(const Site *site, const Climate *climate)
{
    Floats ragged = site->patches + site->speckle * 0.35f;
    Floats above_trees = (site->height - site->hollow - climate->tree_line) / climate->tree_line;
    Floats cliff = site->steepness - climate->cliff_slope - site->crease * 0.5f + ragged * 0.15f;
    cliff -= site->clearing * 0.5f;
    Floats forest = cover_forest(site, climate, above_trees, cliff);
    return (Cover){
        .beach = lanes_smooth(1.4f, 0.9f, site->height + ragged * 0.25f + site->steepness * 0.6f),
        .rock = lanes_smooth(-0.16f, 0.16f, cliff + lanes_clamp(above_trees, 0, 1) * 0.45f),
        .forest = forest,
        .snow = cover_snow(site, climate, ragged) * (1 - forest * 0.85f),
    };
}

LANES_INLINE Ints cover_ground(const Site *site, const Cover *cover)
{
    Ints ground = ints_select(cover->beach > 0.5f, ints_all(GROUND_BEACH), ints_all(GROUND_GRASS));
    ground = ints_select(cover->rock > 0.5f, ints_all(GROUND_ROCK), ground);
    ground = ints_select(cover->forest > 0.5f, ints_all(GROUND_FOREST), ground);
    ground = ints_select(cover->snow > 0.5f, ints_all(GROUND_SNOW), ground);
    ground = ints_select(site->river >= 1, ints_all(GROUND_RIVER), ground);
    return ints_select(site->height < 0, ints_all(GROUND_WATER), ground);
}

LANES_INLINE Tint cover_land_color(const Site *site, const Cover *cover, const Climate *climate)
{
    Floats layer = site->height + site->moisture * 5 + site->patches * 0.8f;
    Floats strata = lanes_zigzag(layer * 0.071f) * 0.6f + lanes_zigzag(layer * 0.19f) * 0.4f;
    Floats lush = site->moisture + site->patches * 0.3f + site->speckle * 0.25f + site->crease;
    Floats species = site->crowns.lot * 0.5f - (site->patches + site->moisture) * 0.4f;
    Tint rock = tint_between(climate->rock, lanes_ramp(-0.9f, 0.9f, strata + site->speckle * 0.3f));
    Tint grass = tint_between(climate->grass, lanes_ramp(0.7f, -0.7f, lush));
    Tint forest = tint_between(climate->forest, lanes_ramp(-1.1f, 0.7f, species));

    Tint color = tint_mix(grass, tint_of(climate->sand), cover->beach);
    Floats trodden = lanes_smooth(0.75f, 1.3f, site->clearing + site->speckle * 0.3f);
    color = tint_mix(color, tint_of(climate->sand), trodden * 0.7f);
    color = tint_mix(color, rock, cover->rock);
    color = tint_mix(color, tint_scale(forest, 0.8f + site->crowns.height * 0.32f), cover->forest);
    return tint_mix(color, tint_of(SNOW), cover->snow);
}

/* The bed as it shows through the water, with reefs, and surf along the shore. */
LANES_INLINE Tint cover_water_color(const Site *site, const Climate *climate)
{
    Floats depth = lanes_at_least(-site->height, 0);
    Floats reef = lanes_smooth(0.1f, 0.6f, site->patches + site->moisture * 0.5f) *
                  lanes_ramp(0.8f, 2.5f, depth);
    Tint color = tint_mix(tint_of(climate->sand), tint_of(climate->shallows),
                          (depth + 0.25f) / (depth + 0.7f));
    color = tint_mix(color, tint_of(climate->deeps),
                     1 - (1 - reef * 0.3f) / (1 + depth * depth * (0.02f + depth * 0.002f)));
    Floats surf = lanes_ramp(0.42f, 0.1f, depth - site->steepness * 0.6f + site->speckle * 0.2f);
    return tint_mix(color, tint_of(FOAM), surf * 0.75f);
}
