#include "common/scenes/run/palette.h"

#include "common/base/numbers.h"
#include "common/scenes/run/rules.h"

enum { HOUR_LENGTH = 300 * METRE, SHADES_AN_HOUR = 32, MOONLIT_FROM = 2, MOONLIT_TO = 4 };

typedef struct {
    Daylight light;
    int night, orb_height;
} Hour;

/* Every sky stays dark enough for a white runner to stand out against it. */
static const Hour HOURS[] = {
    /* sunset */
    {{{0x2A1F5C, 0x7A3478, 0xD9566A, 0xFFA257},
      {0xB8506E, 0x753468, 0x442456},
      0xB85A72,
      0xFF9A80,
      0xFFE6A0,
      0xFFB890},
     0,
     100},
    /* afterglow */
    {{{0x141640, 0x3A2668, 0x8C3874, 0xE8645C},
      {0x74346C, 0x4A285C, 0x2C1E48},
      0x84406E,
      0xC85C80,
      0xFF9060,
      0xE8909A},
     60,
     72},
    /* blue hour */
    {{{0x080C28, 0x121E50, 0x263C7C, 0x5A5C9E},
      {0x303C78, 0x222C60, 0x181E46},
      0x3C4C8C,
      0x3E4E92,
      0xE8ECFF,
      0x94A8E8},
     200,
     20},
    /* midnight */
    {{{0x040714, 0x08142E, 0x0E2C4C, 0x1C5468},
      {0x143C56, 0x102C46, 0x0C1E34},
      0x1E5A6C,
      0x1A3C5A,
      0xEEF6FF,
      0x7CD0DC},
     256,
     120},
    /* the small hours */
    {{{0x08061C, 0x180E3A, 0x34185A, 0x6C2874},
      {0x40206A, 0x2C1852, 0x1E123C},
      0x5E2A7C,
      0x44246C,
      0xF4ECFF,
      0xC890F0},
     256,
     112},
    /* first light */
    {{{0x101C48, 0x284880, 0x6C6C9E, 0xE08E88},
      {0x6A6496, 0x464A7C, 0x2C325A},
      0x7C74A0,
      0xC888A0,
      0xFFB080,
      0xE8B8C0},
     90,
     20},
    /* sunrise */
    {{{0x1E4C7C, 0x3E80A0, 0x9CA098, 0xF4B070},
      {0x8C8890, 0x566680, 0x344462},
      0x9A9494,
      0xF0C098,
      0xFFF4C8,
      0xFFE0B0},
     0,
     94},
    /* a smoggy afternoon */
    {{{0x34386C, 0x7C5C80, 0xC87C6C, 0xF0A858},
      {0xB0706C, 0x784E64, 0x483450},
      0xB47C6C,
      0xF0A880,
      0xFFF0C0,
      0xFFD098},
     0,
     116},
};

static const Paints PAINTS = {
    .walls = {0x120E22, 0x0E1224, 0x1A0F20, 0x0C141C},
    .window = 0x28243E,
    .lamps = {0xF2B85C, 0x62B4D0},
    .furniture = 0x161228,
    .neon = {0xFF5C9E, 0x4CE8D8},
    .room = 0x2C5868,
    .glass = 0xA8F0FF,
    .steel = 0xF0B030,
    .crack = 0xE0603C,
    .crate = 0xFFB040,
    .crate_brace = 0x7A3C14,
    .bomb = 0xDCE2EC,
    .alarm = 0xFF3030,
    .flame = 0xFFD860,
    .runner = 0xFFFFFF,
    .scarf = 0xFF3848,
    .ghost = 0x6CC8E8,
    .blood = 0xE8142C,
    .bird = 0xD8DCEC,
    .star = 0xDCE4FF,
};

static Daylight mix_light(const Daylight *from, const Daylight *to, int share)
{
    Daylight light = {.haze = color_mix(from->haze, to->haze, share),
                      .cloud = color_mix(from->cloud, to->cloud, share),
                      .orb = color_mix(from->orb, to->orb, share),
                      .rim = color_mix(from->rim, to->rim, share)};
    for (int i = 0; i < SKY_STOPS; i++) light.sky[i] = color_mix(from->sky[i], to->sky[i], share);
    for (int i = 0; i < SKYLINE_LAYERS; i++)
        light.skyline[i] = color_mix(from->skyline[i], to->skyline[i], share);
    return light;
}

Palette palette_at(int x, Look look)
{
    int hour = x / HOUR_LENGTH % (int)COUNT_OF(HOURS), part = x % HOUR_LENGTH / (HOUR_LENGTH / 256);
    const Hour *from = &HOURS[hour], *to = &HOURS[(hour + 1) % COUNT_OF(HOURS)];
    return (Palette){
        .light = mix_light(&from->light, &to->light, part & -(256 / SHADES_AN_HOUR)),
        .paints = &PAINTS,
        .graded = look.colors >= COLORS_256,
        .night = from->night + (to->night - from->night) * part / 256,
        .moon = hour >= MOONLIT_FROM && hour <= MOONLIT_TO,
        .orb_height = from->orb_height + (to->orb_height - from->orb_height) * part / 256,
    };
}
