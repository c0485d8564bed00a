#include "common/scenes/run/furniture.h"

#include <stdlib.h>

#include "common/base/numbers.h"

enum {
    PLOT = 64 * UNIT,      /* each has one piece, or none */
    CLEARANCE = 30 * UNIT, /* from an edge or an obstacle */
};

// clang-format off
static const Sprite DOOR = SPRITE(18,
    "##################",
    ".################.",
    ".#######++++++###.",
    ".#######++++++###.",
    ".#######++++++###.",
    ".#######++++++###.",
    ".#######++++++###.",
    ".#######++++++###.");

static const Sprite PIECES[] = {
    SPRITE(16,
        ".......##.......",
        "....########....",
        "################",
        "..############..",
        "..############..",
        "..############..",
        "..############..",
        "..############..",
        "..#.##....##.#..",
        "..#...####...#..",
        "..#.##....##.#..",
        "..##........##.."),
    SPRITE(10,
        "....o.....",
        "....#.....",
        ".#######..",
        "....#.....",
        "#########.",
        "....#.....",
        "....#.....",
        "....#.....",
        "...###....",
        "..#.#.#..."),
    SPRITE(20,
        "..######......####..",
        "##########...######.",
        "##########....##....",
        "####################"),
    SPRITE(14,
        ".##.......#...",
        ".####...##....",
        ".#######......",
        "..#######.....",
        "....########..",
        "....##........",
        "..######......"),
    SPRITE(26,
        "###....................###",
        ".#.######........######.#.",
        ".#...###.########.###...#.",
        ".#...###..####....#.#...#.",
        ".#........####..........#.",
        ".#......................#.",
        ".#......................#."),
    SPRITE(28,
        "############################",
        "##++++++##++++++##++##++####",
        "####++######++####++##++####",
        "####++######++######++######",
        "####++######++######++######",
        "############################",
        "....##.##..........##.##....",
        "....##...##......##...##....",
        "....##................##....",
        "....##................##...."),
    SPRITE(24,
        "########################",
        "#.....#.....#.....#....#",
        "#.....#.....#.....#....#"),
    SPRITE(16,
        "################",
        "##++############",
        "####++##########",
        "##++####++++++##",
        "################",
        "...##......##...",
        "...##......##...",
        "...##......##...",
        "...##......##..."),
};
// clang-format on

void furniture_draw(const View *view, const Roof *roof, int top)
{
    const Paints *paints = view->palette.paints;
    SpritePlace place = {.y = top,
                         .inks = {view->palette.furniture, paints->lamps[0], paints->alarm}};
    if (roof->left < 0) {
        place.x = view_x(view, -SIGHT_BEHIND / 2);
        view_sprite(view, &DOOR, place);
    }
    if (!view_is_detailed(view)) return;

    int first = MAX(roof->left, 0) + CLEARANCE;
    for (int x = first, i = 0; x < roof->right - CLEARANCE; x += PLOT, i++) {
        uint32_t bits = view_hash(roof->style, -1 - i);
        if (bits % 4 == 0 || (roof->obstacle && abs(x - roof->obstacle) < CLEARANCE)) continue;
        place.x = view_x(view, x);
        place.inks[1] = paints->neon[bits >> 2 & 1];
        /* Stepping through them keeps a piece from standing beside its twin. */
        view_sprite(view, &PIECES[((roof->style >> 8) + 3u * (unsigned)i) % COUNT_OF(PIECES)],
                    place);
    }
}
