#include "common/scenes/run/lettering.h"

#include <stdio.h>

#include "common/canvas/label.h"
#include "common/canvas/sprite.h"

enum { DIGIT_COLS = 4 };

// clang-format off
static const Sprite LOGO = SPRITE(LOGO_COLS * CELL_WIDTH,
    "######..######..######..######..######..######..######....++++++..++..++..++....++......",
    "##..##..##..##..##..##..##........##....##..##..##..##....++..++..++..++..++++..++..++..",
    "####....##..##..##..##..####......##....##..##..######....++++....++..++..++..++++....++",
    "##..##..##..##..##..##..##........##....##..##..##........++..++..++..++..++....++..++..",
    "##..##..######..######..##........##....######..##........++..++..++++++..++....++......");
static const Sprite DIGITS = SPRITE(6,
    "###### ####.. ###### ###### ##..## ###### ###### ###### ###### ######",
    "##..## ..##.. ....## ....## ##..## ##.... ##.... ....## ##..## ##..##",
    "##..## ..##.. ###### ..#### ###### ###### ###### ....## ###### ######",
    "##..## ..##.. ##.... ....## ....## ....## ##..## ....## ##..## ....##",
    "###### ###### ###### ###### ....## ###### ###### ....## ###### ######");
static const Sprite METRES = SPRITE(10,
    "..........",
    "..........",
    "########..",
    "##..##..##",
    "##..##..##");
// clang-format on

static void draw(Canvas *canvas, const Sprite *sprite, int size, SpritePlace place)
{
    place.width = sprite->width * size;
    place.height = sprite->height * DOT_HEIGHT * size;
    sprite_draw(canvas, sprite, &place);
}

void lettering_draw_logo(Canvas *canvas, int middle_col, int row, int size)
{
    int left = middle_col - LOGO_COLS * size / 2;
    label_erase(canvas, left, row, LOGO_COLS * size, LETTERING_ROWS * size);
    draw(canvas, &LOGO, size,
         (SpritePlace){.x = left * CELL_WIDTH,
                       .y = row * CELL_HEIGHT,
                       .inks = {LABEL_INK | COLOR_VITAL, LABEL_ACCENT | COLOR_VITAL}});
}

void lettering_draw_metres(Canvas *canvas, int middle_col, int row, int size, uint32_t metres,
                           Color color)
{
    char digits[16];
    int count = snprintf(digits, sizeof digits, "%u", metres);
    int cols = (count * DIGIT_COLS + 1 + METRES.width / CELL_WIDTH) * size;
    SpritePlace place = {.x = (middle_col - cols / 2) * CELL_WIDTH,
                         .y = row * CELL_HEIGHT,
                         .inks = {color | COLOR_VITAL}};
    for (int i = 0; i < count; i++, place.x += DIGIT_COLS * CELL_WIDTH * size) {
        place.frame = digits[i] - '0';
        draw(canvas, &DIGITS, size, place);
    }
    place.frame = 0;
    place.x += CELL_WIDTH * size;
    draw(canvas, &METRES, size, place);
}
