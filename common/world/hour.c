#include "common/world/hour.h"

#include "common/base/numbers.h"

/* clang-format off */
const Hour HOURS[] = {
    {
        .name = "dawn", .lamplight = 0.3f,
        .disc_slope = 0.10f, .light_slope = 0.27f,
        .sunlight = 0xFFBC98, .sun_strength = 3.2f, .skylight = 0x98B0FC, .sky_strength = 0.6f,
        .haze = 0.9f, .mist = 2.0f, .air = 0x8C90CC,
        .zenith = 0x2C4C9C, .low_sky = {0x7890D4, 0xB898C8}, .horizon = {0xE8B8C4, 0xFFD2A8},
        .glow = 0xFFE6B8, .disc = 0xFFFCEC, .glow_radius = 0.13f,
        .cloud_lit = 0xFFD2BE, .cloud_shade = 0x8682B4,
        .sky_inks = {0x0000AA, 0x5555FF, 0x5555FF, 0xFF55FF, 0xFFFF55, 0xFFFFFF},
    },
    {
        .name = "morning",
        .disc_slope = 0.22f, .light_slope = 0.48f,
        .sunlight = 0xFFEED0, .sun_strength = 2.5f, .skylight = 0xA0C0FF, .sky_strength = 0.56f,
        .haze = 0.85f, .mist = 0.7f, .air = 0x78A4DC,
        .zenith = 0x205CBC, .low_sky = {0x5C9CE6, 0x68A8EA}, .horizon = {0xB8D8F2, 0xE0E8EA},
        .glow = 0xFFF6DC, .disc = 0xFFFFFA, .glow_radius = 0.085f,
        .cloud_lit = 0xFFFCF4, .cloud_shade = 0x94AAD0,
        .sky_inks = {0x5555FF, 0x5555FF, 0x00AAAA, 0x55FFFF, 0xFFFFFF, 0xFFFFFF},
    },
    {
        .name = "noon",
        .disc_slope = 0.85f, .light_slope = 0.85f,
        .sunlight = 0xFFF6E2, .sun_strength = 2.1f, .skylight = 0x9CBEFF, .sky_strength = 0.48f,
        .haze = 0.85f, .mist = 0.3f, .air = 0x6CA0E0,
        .zenith = 0x1452BC, .low_sky = {0x4C98E8, 0x62A8EE}, .horizon = {0xB4D8F4, 0xD2E8F8},
        .glow = 0xFFFCF0, .disc = 0xFFFFFF, .glow_radius = 0.1f,
        .cloud_lit = 0xFFFFFF, .cloud_shade = 0x98B0D6,
        .sky_inks = {0x5555FF, 0x5555FF, 0x00AAAA, 0x55FFFF, 0xFFFFFF, 0xFFFFFF},
    },
    {
        .name = "golden hour",
        .disc_slope = 0.13f, .light_slope = 0.30f,
        .sunlight = 0xFFBC68, .sun_strength = 3.9f, .skylight = 0x90B4F8, .sky_strength = 0.54f,
        .haze = 0.95f, .mist = 0.9f, .air = 0x8494BC,
        .zenith = 0x2458AC, .low_sky = {0x6CA4DC, 0x98B0DC}, .horizon = {0xF0D4BC, 0xFFBC60},
        .glow = 0xFFDC9C, .disc = 0xFFFEEA, .glow_radius = 0.14f,
        .cloud_lit = 0xFFE2AE, .cloud_shade = 0x8C7C9C,
        .sky_inks = {0x0000AA, 0x5555FF, 0x00AAAA, 0xAAAAAA, 0xFFFF55, 0xFFFFFF},
    },
    {
        .name = "dusk", .lamplight = 0.6f,
        .disc_slope = 0.065f, .light_slope = 0.25f,
        .sunlight = 0xFF9C60, .sun_strength = 3.8f, .skylight = 0x90A0F8, .sky_strength = 0.6f,
        .haze = 1.0f, .mist = 1.0f, .air = 0x6A5CA0,
        .zenith = 0x1E2666, .low_sky = {0x5E5AA6, 0xC0608A}, .horizon = {0xCC88A4, 0xFF9848},
        .glow = 0xFFC464, .disc = 0xFFF4CC, .glow_radius = 0.15f,
        .cloud_lit = 0xFF9A74, .cloud_shade = 0x563E76,
        .sky_inks = {0x0000AA, 0xAA00AA, 0xAA0000, 0xFF5555, 0xFFFF55, 0xFFFFFF},
    },
    {
        .name = "moonlight", .night = true, .lamplight = 1,
        .disc_slope = 0.20f, .light_slope = 0.42f,
        .sunlight = 0xB4D0FF, .sun_strength = 1.6f, .skylight = 0x7094F4, .sky_strength = 0.36f,
        .haze = 0.9f, .mist = 1.3f, .air = 0x1E3464,
        .zenith = 0x060C28, .low_sky = {0x12204E, 0x1A3266}, .horizon = {0x2E4880, 0x4E72A8},
        .glow = 0x9CBCE8, .disc = 0xF4F8FF, .glow_radius = 0.08f,
        .cloud_lit = 0x8AA4D0, .cloud_shade = 0x1A264C,
        .sky_inks = {0x000000, 0x000000, 0x0000AA, 0x5555FF, 0xAAAAAA, 0xFFFFFF},
    },
};
/* clang-format on */

const int HOUR_COUNT = COUNT_OF(HOURS);
