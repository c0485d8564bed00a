/* Hours of the day: a world's light, air and sky. At night the moon stands in for the sun. */
#pragma once

#include "common/canvas/color.h"

enum { SKY_INKS = 6 };

typedef struct {
    const char *name;
    bool night;
    float lamplight; /* 0 when no lamp is lit, to 1 */

    /* Slopes are rise over run. The land is lit from higher than the disc is drawn, so that a sun
     * which is in view does not leave it all in shadow. */
    float disc_slope, light_slope;
    Color sunlight, skylight;
    float sun_strength, sky_strength;

    float haze; /* optical depth across the whole world */
    float mist; /* the same, added at sea level */
    Color air;  /* what haze looks like over a short way */

    Color zenith;
    Color low_sky[2], horizon[2]; /* away from the sun, and toward it */
    Color glow, disc;
    float glow_radius; /* radians */
    Color cloud_lit, cloud_shade;
    Color sky_inks[SKY_INKS]; /* of the sixteen colours, from the zenith's brightness to white */
} Hour;

extern const Hour HOURS[];
extern const int HOUR_COUNT;
