/* The runner's colours. The hour turns with distance, from dusk through night and dawn. */
#pragma once

#include "common/canvas/canvas.h"

enum { SKY_STOPS_MAX = 7, SKYLINE_LAYERS = 3, WALL_TINTS = 4, LAMP_TINTS = 2 };

/* What changes with the hour. */
typedef struct {
    Color sky[SKY_STOPS_MAX];      /* from the zenith to the horizon */
    Color skyline[SKYLINE_LAYERS]; /* from far to near */
    Color haze;                    /* that the streets fill with */
    Color cloud, orb;
    Color rim; /* the light on the edges of roofs */
} Daylight;

/* What does not, so that the busiest part of the picture needs few pens. */
typedef struct {
    Color walls[WALL_TINTS];
    Color window, lamps[LAMP_TINTS];
    Color neon[LAMP_TINTS];
    Color room, glass;
    Color steel, crack;
    Color crate, crate_brace, bomb, alarm, flame;
    Color runner, scarf, ghost, blood, bird, star;
} Paints;

typedef struct {
    Daylight light;
    const Paints *paints;
    Color furniture; /* between the skyline and the walls, as it stands between them */
    int sky_stops;
    bool rich;      /* there are colours enough for clouds and far lights */
    bool graded;    /* and for blends */
    int night;      /* 0 to 256 */
    bool moon;      /* the orb is not the sun */
    int orb_height; /* in units */
} Palette;

Palette palette_at(int x, Look look);
