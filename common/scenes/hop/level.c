#include "common/scenes/hop/level.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"

enum {
    GROUND_LEAST = 2,
    GROUND_MOST = 4,
    FIRST_LEVEL_COLS = 80,
    COLS_A_LEVEL = 14,
    ENDING_COLS = 36, /* room for the longest piece, a flag and the goal */
    FLAG_EVERY_COLS = 28,
    PIECE_ROWS = 6,
};

/* A level is a string of these, with level ground between them. The last row is the ground's top
 * tile. '=' is a ledge, 'o' a coin, '^' spikes, 'S' a spring and 'B' a beetle. */
typedef struct {
    int first_level;
    const char *rows[PIECE_ROWS + 1];
} Piece;

// clang-format off
static const Piece PIECES[] = {
    {1, {"    ",
         "    ",
         "    ",
         " oo ",
         "o  o",
         "    ",
         "#  #"}},
    {1, {"         ",
         "     ooo ",
         "     === ",
         " ooo     ",
         " ===     ",
         "         ",
         "#########"}},
    {1, {"       ",
         "       ",
         "       ",
         "  ooo  ",
         "       ",
         "   B   ",
         "#######"}},
    {1, {"   ",
         "   ",
         "   ",
         " o ",
         "   ",
         " ^ ",
         "###"}},
    {1, {"    oooo  ",
         "    ====  ",
         "  o       ",
         "          ",
         "          ",
         " S        ",
         "##########"}},
    {1, {"          ",
         "          ",
         "          ",
         "          ",
         "    oo    ",
         "    ==    ",
         "##      ##"}},
    {2, {"         ",
         "         ",
         "         ",
         "   ooo   ",
         "   ===   ",
         "   ^^^   ",
         "#########"}},
    {2, {"     ",
         "     ",
         "     ",
         " ooo ",
         "     ",
         "     ",
         "#   #"}},
    {2, {"   oo      ",
         "  o  o     ",
         "           ",
         "           ",
         "           ",
         " S         ",
         "##    #####"}},
    {3, {"            ",
         "            ",
         "            ",
         "  o  o   o  ",
         "            ",
         "  B  ^   B  ",
         "############"}},
    {3, {"              ",
         "              ",
         "              ",
         "        oo    ",
         "   oo   ==    ",
         "   ==         ",
         "#           ##"}},
    {4, {"           ",
         "           ",
         "           ",
         "  o     o  ",
         "           ",
         "           ",
         "#   ##   ##"}},
};
// clang-format on

static void add_ground(Level *level, int ground, int cols, Thing first)
{
    for (int i = 0; i < cols; i++)
        level->columns[level->cols++] = (Column){.ground = ground, .thing = i ? THING_NONE : first};
}

static void add_piece(Level *level, int ground, const Piece *piece)
{
    for (size_t col = 0; col < strlen(piece->rows[0]); col++) {
        Column *column = &level->columns[level->cols++];
        for (int row = 0; row <= PIECE_ROWS; row++) {
            char letter = piece->rows[row][col];
            int top = ground + PIECE_ROWS - row;
            if (letter == '#') column->ground = top;
            if (letter == '=') column->ledge = top;
            if (letter == 'o') column->coin = top - 1, level->coins++;
            if (letter == '^') column->thing = THING_SPIKES;
            if (letter == 'S') column->thing = THING_SPRING;
            if (letter == 'B') column->thing = THING_BEETLE;
        }
    }
}

void level_generate(Level *level, uint64_t seed, int number)
{
    Random random = random_start(seed, (uint64_t)number);
    *level = (Level){.number = number};
    int length =
        MIN(FIRST_LEVEL_COLS + (int64_t)number * COLS_A_LEVEL, LEVEL_COLS_MAX - ENDING_COLS);
    int ground = GROUND_LEAST, flag = 0;
    const Piece *last = nullptr;
    add_ground(level, ground, 3 * LEVEL_START_COL, THING_NONE);
    while (level->cols < length) {
        const Piece *piece = &PIECES[random_next(&random) % COUNT_OF(PIECES)];
        if (piece->first_level > number || piece == last) continue;
        add_piece(level, ground, last = piece);
        add_ground(level, ground, 3, THING_NONE);
        ground = random_between(&random, GROUND_LEAST, GROUND_MOST);
        add_ground(level, ground, random_between(&random, 4, 5), THING_NONE);
        if (level->cols - flag < FLAG_EVERY_COLS || level->cols >= length) continue;
        flag = level->cols;
        add_ground(level, ground, 3, THING_FLAG);
    }
    add_ground(level, ground, 6, THING_GOAL);
}

Column level_column(const Level *level, int col)
{
    return level->columns[CLAMP(col, 0, level->cols - 1)];
}
