#include "common/scenes/run/palette.h"

#include "common/base/numbers.h"
#include "common/canvas/typeset.h"
#include "common/scenes/run/rules.h"

enum {
    SKY_STOPS = 4,
    HOUR_LENGTH = 340 * METRE,
    SHADES_AN_HOUR = 16,
    /* each repaints the whole sky */ MOONLIT_FROM = 2,
    MOONLIT_TO = 4
};

typedef struct {
    Daylight light;
    int night, orb_height;
} Hour;

/* Every sky stays dark enough for a white runner to stand out against it. */
// clang-format off
static const Hour HOURS[] = {
    {{{0x2A1F5C, 0x7A3478, 0xD9566A, 0xFFA257}, {0xB8506E, 0x753468, 0x442456}, /* sunset */
      .haze = 0xB85A72, .cloud = 0xFF9A80, .orb = 0xFFE6A0, .rim = 0xFFB890}, 0, 106},
    {{{0x141640, 0x3A2668, 0x8C3874, 0xE8645C}, {0x7C3870, 0x522C64, 0x362254}, /* afterglow */
      .haze = 0x944878, .cloud = 0xC85C80, .orb = 0xFF9060, .rim = 0xE8909A}, 60, 82},
    {{{0x080C28, 0x142258, 0x2C448C, 0x6C68B0}, {0x3A4688, 0x2C3874, 0x222A5A}, /* blue hour */
      .haze = 0x4C5CA4, .cloud = 0x4858A4, .orb = 0xFFB8A0, .rim = 0xA4B8F0}, 200, 20},
    {{{0x040714, 0x081838, 0x12385C, 0x287088}, {0x1C506C, 0x163C5A, 0x122C48}, /* midnight */
      .haze = 0x287488, .cloud = 0x24506E, .orb = 0xEEF6FF, .rim = 0x8CE0E8}, 256, 116},
    {{{0x08061C, 0x1C1044, 0x401C6C, 0x8C348C}, {0x52287E, 0x3C2068, 0x2C1852}, /* small hours */
      .haze = 0x783494, .cloud = 0x582C84, .orb = 0xF4ECFF, .rim = 0xD8A0F8}, 256, 112},
    {{{0x101C48, 0x284880, 0x6C6C9E, 0xE08E88}, {0x6A6496, 0x464A7C, 0x2C325A}, /* first light */
      .haze = 0x7C74A0, .cloud = 0xC888A0, .orb = 0xFFB080, .rim = 0xE8B8C0}, 90, 20},
    {{{0x1E4C7C, 0x3E80A0, 0x9CA098, 0xF0A468}, {0x8C8890, 0x566680, 0x344462}, /* sunrise */
      .haze = 0x9A9494, .cloud = 0xF0C098, .orb = 0xFFF4C8, .rim = 0xFFE0B0}, 0, 102},
    {{{0x34386C, 0x7C5C80, 0xC87C6C, 0xF0A050}, {0xB0706C, 0x784E64, 0x483450}, /* smog */
      .haze = 0xB47C6C, .cloud = 0xF0A880, .orb = 0xFFF0C0, .rim = 0xFFD098}, 0, 116},
};

static const Paints PAINTS = {
    .walls = {0x120E22, 0x0E1224, 0x1A0F20, 0x0C141C},
    .window = 0x28243E, .lamps = {0xF2B85C, 0x62B4D0},
    .neon = {0xFF5C9E, 0x4CE8D8},
    .room = 0x2C5868, .glass = 0xA8F0FF, .steel = 0xF0B030, .crack = 0xF0602C,
    .crate = 0xFFD470, .crate_brace = 0x5A2810, .bomb = 0xFFFFF0, .alarm = 0xF01820,
    .runner = 0xFFFFFF, .scarf = 0x30F0C8, .ghost = 0x8CC4FF,
    .flame = 0xFFD860, .blood = 0xE8142C, .bird = 0xD8DCEC, .star = 0xDCE4FF,
};

/* The 256 colours have no dark hues, so a blend of the above would come out grey. These are taken
 * from them, and change at once. */
static const Daylight CUBE_SUNSET = {
    {0x00005F, 0x5F005F, 0x87005F, 0xAF005F, 0xD75F5F, 0xFF875F, 0xFFAF5F},
    {0xAF5F87, 0x875F87, 0x5F5F87}, .cloud = 0xD75F87, .orb = 0xFFD787, .rim = 0xFFAF87};
static const Daylight CUBE_AFTERGLOW = {
    {0x000000, 0x00005F, 0x00005F, 0x5F005F, 0x87005F, 0xAF5F5F, 0xD75F5F},
    {0x875F87, 0x5F5F87, 0x444444}, .cloud = 0x875F87, .orb = 0xFF875F, .rim = 0xFFAFAF};
static const Daylight CUBE_TWILIGHT = {
    {0x000000, 0x000000, 0x00005F, 0x00005F, 0x5F0087, 0x5F5FAF, 0x8787D7},
    {0x5F5F87, 0x444444, 0x303030}, .cloud = 0x5F5F87, .orb = 0xEEEEEE, .rim = 0xAFAFFF};
static const Daylight CUBE_MIDNIGHT = {
    {0x000000, 0x000000, 0x000000, 0x00005F, 0x00005F, 0x005F87, 0x0087AF},
    {0x005F5F, 0x444444, 0x303030}, .cloud = 0x303030, .orb = 0xEEEEEE, .rim = 0x87D7D7};
static const Daylight CUBE_DAWN = {
    {0x00005F, 0x005F87, 0x5F87AF, 0x8787AF, 0xAF87AF, 0xD7AF87, 0xFFAF87},
    {0x8787AF, 0x5F5F87, 0x4E4E4E}, .cloud = 0xD7AFAF, .orb = 0xFFFFD7, .rim = 0xFFD7AF};
static const Daylight *const CUBE_HOURS[COUNT_OF(HOURS)] = {
    &CUBE_SUNSET, &CUBE_AFTERGLOW, &CUBE_TWILIGHT, &CUBE_MIDNIGHT,
    &CUBE_TWILIGHT, &CUBE_DAWN, &CUBE_DAWN, &CUBE_SUNSET};

/* The 16 colours, as xterm has them. */
enum {
    BLACK = 0x000000, OCHRE = 0xCDCD00, BLUE = 0x0000EE, MAGENTA = 0xCD00CD,
    CYAN = 0x00CDCD, SILVER = 0xE5E5E5, GREY = 0x7F7F7F, SCARLET = 0xFF0000, LIME = 0x00FF00,
    YELLOW = 0xFFFF00, PINK = 0xFF00FF, AQUA = 0x00FFFF, WHITE = 0xFFFFFF,
    ASH = 0x808080, /* grey, with blue that a letter leaves whole */
};

/* They cannot blend, so there is one sky for each third of the day. */
static const Daylight BASIC_DUSK = {{BLACK, BLACK, BLACK, MAGENTA}, {BLUE, BLUE, BLUE}, .orb = YELLOW, .rim = SILVER};
static const Daylight BASIC_NIGHT = {{BLACK, BLACK, BLACK, BLACK}, {BLUE, BLUE, BLUE}, .orb = WHITE, .rim = AQUA};
static const Daylight BASIC_DAWN = {{BLACK, BLACK, BLACK, CYAN}, {BLUE, BLUE, BLUE}, .orb = YELLOW, .rim = SILVER};

static const Paints BASIC_PAINTS = {
    .walls = {BLACK, BLACK, BLACK, BLACK}, .window = BLACK, .lamps = {OCHRE, CYAN},
    .neon = {PINK, LIME},
    .room = GREY, .glass = AQUA, .steel = YELLOW, .crack = SCARLET,
    .crate = YELLOW, .crate_brace = BLACK, .bomb = WHITE, .alarm = SCARLET,
    .runner = WHITE, .scarf = LIME, .ghost = AQUA,
    .flame = YELLOW, .blood = SCARLET, .bird = SILVER, .star = SILVER,
};

#define INK TYPESET_INK
static const Daylight ASCII_LIGHT = {
    .skyline = {INK(BLUE, TYPESET_OUTLINED), INK(BLUE, TYPESET_OUTLINED), INK(BLUE, TYPESET_OUTLINED)},
    .orb = INK(OCHRE, '%'), .rim = INK(WHITE, '=')};

static const Paints ASCII_PAINTS = {
    .walls = {INK(ASH, 'H'), INK(ASH, '#'), INK(ASH, 'M'), INK(ASH, 'X')},
    .window = INK(ASH, ' '), .lamps = {INK(YELLOW, 'o'), INK(AQUA, 'o')},
    .room = INK(CYAN, '.'), .glass = INK(AQUA, '|'),
    .steel = INK(YELLOW, 'X'), .crack = INK(SCARLET, '/'),
    .crate = INK(YELLOW, '#'), .crate_brace = INK(YELLOW, 'x'),
    .bomb = INK(WHITE, '@'), .alarm = INK(SCARLET, '*'),
    .runner = INK(WHITE, 'L'), .ghost = AQUA,
    .flame = INK(YELLOW, '*'), .blood = INK(SCARLET, '%'), .star = SILVER,
};
// clang-format on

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

/* Replaces the true colours with those made for a lesser look. */
static void reduce(Palette *palette, int hour, Look look)
{
    if (typeset_suits(look)) {
        palette->light = ASCII_LIGHT;
        palette->paints = &ASCII_PAINTS;
        palette->furniture = INK(ASH, '+');
    } else if (look.colors == COLORS_256) {
        palette->light = *CUBE_HOURS[hour];
        palette->sky_stops = SKY_STOPS_MAX;
        palette->furniture = PAINTS.walls[0];
    } else {
        palette->light = palette->moon         ? BASIC_NIGHT
                         : hour < MOONLIT_FROM ? BASIC_DUSK
                                               : BASIC_DAWN;
        palette->paints = &BASIC_PAINTS;
    }
}

Palette palette_at(int x, Look look)
{
    int hour = x / HOUR_LENGTH % (int)COUNT_OF(HOURS), part = x % HOUR_LENGTH / (HOUR_LENGTH / 256);
    int shade = part & -(256 / SHADES_AN_HOUR);
    const Hour *from = &HOURS[hour], *to = &HOURS[(hour + 1) % COUNT_OF(HOURS)];
    Palette palette = {
        .light = mix_light(&from->light, &to->light, shade),
        .paints = &PAINTS,
        .sky_stops = SKY_STOPS,
        .rich = look.colors >= COLORS_256 && look.glyphs != GLYPHS_ASCII,
        .graded = look.colors == COLORS_TRUE && look.glyphs != GLYPHS_ASCII,
        .night = from->night + (to->night - from->night) * shade / 256,
        .moon = hour >= MOONLIT_FROM && hour <= MOONLIT_TO,
        .orb_height = from->orb_height + (to->orb_height - from->orb_height) * part / 256,
    };
    if (palette.graded)
        palette.furniture =
            color_mix(palette.light.skyline[SKYLINE_LAYERS - 1], PAINTS.walls[0], 140);
    else
        reduce(&palette, hour, look);
    return palette;
}
