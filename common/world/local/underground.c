/* Caves, dungeons and mazes, each dug out of solid ground. */
#include "common/world/local/draft.h"

enum {
    CAVE_WALKS = 14,
    CAVE_TILES_PER_STEP = 13, /* of the map's area, for each step of one walk */
    ROOM_LOT_WIDTH = 12,
    ROOM_LOT_HEIGHT = 9,
    ROOM_SIDE_MIN = 3,
    HALL_SIDE = 6, /* a room this large has pillars */
    TORCH_SPACING = 5,
};

/* A random walk from the centre. It leans toward `goal` just enough to get about that far. */
static void walk(Draft *draft, TilePoint goal, int steps)
{
    LocalMap *map = draft->map;
    TilePoint at = map->start;
    int lean_x = goal.x - at.x, lean_y = goal.y - at.y;
    int across = lean_x < 0 ? -lean_x : lean_x, down = lean_y < 0 ? -lean_y : lean_y;
    for (int step = 0; step < steps; step++) {
        int lot = random_between(&draft->random, 0, steps - 1);
        int way = lot < across          ? (lean_x < 0 ? 2 : 0)
                  : lot < across + down ? (lean_y < 0 ? 3 : 1)
                                        : random_between(&draft->random, 0, 3);
        TilePoint next = tile_step(at, way);
        if (draft_is_inside(map, next.x, next.y)) at = next;
        draft_put(map, at.x, at.y, TILE_EARTH);
    }
}

void draft_cave(Draft *draft)
{
    LocalMap *map = draft->map;
    map->start = (TilePoint){map->width / 2, map->height / 2};
    draft_fill(map, (Plot){map->start.x - 1, map->start.y - 1, 3, 3}, TILE_EARTH);
    for (int i = 0; i < CAVE_WALKS; i++) {
        /* The goals go round the border, a side at a time. */
        int along = random_between(&draft->random, 0, (i % 2 ? map->width : map->height) - 1);
        int far = i / 2 % 2;
        TilePoint goal =
            i % 2 ? (TilePoint){along, far * map->height} : (TilePoint){far * map->width, along};
        walk(draft, goal, map->width * map->height / CAVE_TILES_PER_STEP);
    }

    uint64_t key = random_next(&draft->random);
    for (int y = 1; y < map->height - 1; y++)
        for (int x = 1; x < map->width - 1; x++) {
            int sides = draft_open_sides(map, x, y);
            if (local_map_tile(map, x, y) == TILE_ROCK) {
                if (sides >= 2 && draft_chance(draft, 0.06f))
                    draft_put(map, x, y, TILE_CRYSTAL);
                else if (sides == 4)
                    draft_put(map, x, y, TILE_EARTH);
            } else if (mottle(x, y, 5, key) > 0.76f) {
                draft_put(map, x, y, TILE_POOL);
            } else if (sides < 4 && draft_chance(draft, 0.04f)) {
                draft_put(map, x, y, TILE_MUSHROOMS);
            }
        }
}

/* Breaks stretches of the walls that can be seen, and hangs torches on others. A wall that has
 * fallen is rubble, which may open a new way. */
static void weather(Draft *draft, bool walls_fall)
{
    LocalMap *map = draft->map;
    uint64_t key = random_next(&draft->random);
    for (int y = 1; y < map->height - 1; y++)
        for (int x = 1; x < map->width - 1; x++) {
            if (local_map_tile(map, x, y) != TILE_WALL || !draft_open_sides(map, x, y)) continue;
            if (mottle(x, y, 4, key) > 0.66f) {
                bool falls = walls_fall && draft_chance(draft, 0.3f);
                draft_put(map, x, y, falls ? TILE_RUBBLE : TILE_BROKEN_WALL);
            } else if ((x + 2 * y) % TORCH_SPACING == 0 && draft_chance(draft, 0.4f)) {
                draft_put(map, x, y, TILE_TORCH);
            }
        }
}

/* Returns its middle. */
static TilePoint dig_room(Draft *draft, Plot lot)
{
    Random *random = &draft->random;
    Plot room = {};
    room.width = random_between(random, MAX(ROOM_SIDE_MIN, lot.width / 3), lot.width - 3);
    room.height = random_between(random, MAX(ROOM_SIDE_MIN, lot.height / 3), lot.height - 3);
    room.x = lot.x + random_between(random, 1, lot.width - room.width - 1);
    room.y = lot.y + random_between(random, 1, lot.height - room.height - 1);
    draft_fill(draft->map, room, TILE_FLOOR);
    if (room.width >= HALL_SIDE && room.height >= HALL_SIDE)
        for (int corner = 0; corner < 4; corner++)
            draft_put(draft->map, room.x + (corner % 2 ? room.width - 2 : 1),
                      room.y + (corner / 2 ? room.height - 2 : 1), TILE_PILLAR);
    return (TilePoint){room.x + room.width / 2, room.y + room.height / 2};
}

/* With one bend, between two tiles given by their indexes. */
static void dig_corridor(Draft *draft, int from, int to)
{
    LocalMap *map = draft->map;
    int across = to % map->width - from % map->width, down = to / map->width - from / map->width;
    bool across_first = draft_chance(draft, 0.5f);
    int bend = from + (across_first ? across : down * map->width);
    int step_across = across < 0 ? -1 : 1, step_down = down < 0 ? -map->width : map->width;
    bool bent = false;
    for (int at = from; at != to; at += across_first != bent ? step_across : step_down) {
        if (map->tiles[at] == TILE_WALL) map->tiles[at] = TILE_CORRIDOR;
        bent |= at == bend;
    }
}

/* A room in each lot of a grid, joined to the one on its left, the one above it, or both. */
void draft_dungeon(Draft *draft)
{
    LocalMap *map = draft->map;
    int cols = MAX(map->width / ROOM_LOT_WIDTH, 2), rows = MAX(map->height / ROOM_LOT_HEIGHT, 2);
    int32_t *middles = draft->work;
    for (int i = 0; i < cols * rows; i++) {
        int col = i % cols, row = i / cols;
        Plot lot = {.x = col * map->width / cols, .y = row * map->height / rows};
        lot.width = (col + 1) * map->width / cols - lot.x;
        lot.height = (row + 1) * map->height / rows - lot.y;
        TilePoint middle = dig_room(draft, lot);
        middles[i] = middle.y * map->width + middle.x;
        if (i == cols * (rows / 2)) map->start = middle;

        int lot_drawn = random_between(&draft->random, 0, 4);
        if (col && (!row || lot_drawn <= 2)) dig_corridor(draft, middles[i], middles[i - 1]);
        if (row && (!col || lot_drawn >= 2)) dig_corridor(draft, middles[i], middles[i - cols]);
    }
    weather(draft, true);
}

/* A maze's cells are the tiles with two odd coordinates. Returns the index of a random one beside
 * `cell` that holds `wanted`, or 0. */
static int random_neighbour(Draft *draft, int cell, Tile wanted)
{
    const LocalMap *map = draft->map;
    int found[4], count = 0, x = cell % map->width, y = cell / map->width;
    for (int way = 0; way < 4; way++) {
        int next_x = x + 2 * TILE_STEPS[way].x, next_y = y + 2 * TILE_STEPS[way].y;
        if (draft_is_inside(map, next_x, next_y) && local_map_tile(map, next_x, next_y) == wanted)
            found[count++] = next_y * map->width + next_x;
    }
    return count ? found[random_between(&draft->random, 0, count - 1)] : 0;
}

static void join(LocalMap *map, int cell, int other)
{
    map->tiles[cell] = map->tiles[(cell + other) / 2] = TILE_FLOOR;
}

static void backtrack(Draft *draft, int first)
{
    int32_t *stack = draft->work;
    int depth = 0;
    stack[depth++] = first;
    while (depth) {
        int next = random_neighbour(draft, stack[depth - 1], TILE_WALL);
        if (next) {
            join(draft->map, next, stack[depth - 1]);
            stack[depth++] = next;
        } else {
            depth--;
        }
    }
}

/* Cells on the frontier are rubble until their turn comes. */
static void grow_by_prim(Draft *draft, int cell)
{
    int32_t *frontier = draft->work;
    int count = 0;
    for (;;) {
        for (int next; (next = random_neighbour(draft, cell, TILE_WALL));) {
            draft->map->tiles[next] = TILE_RUBBLE;
            frontier[count++] = next;
        }
        if (!count) return;
        int pick = random_between(&draft->random, 0, count - 1);
        cell = frontier[pick];
        frontier[pick] = frontier[--count];
        join(draft->map, cell, random_neighbour(draft, cell, TILE_FLOOR));
    }
}

void draft_maze(Draft *draft)
{
    LocalMap *map = draft->map;
    map->start = (TilePoint){1, 1};
    draft_put(map, 1, 1, TILE_FLOOR);
    bool seed_says_prim = draft_chance(draft, 0.5f);
    if (draft->method == MAZE_BY_SEED ? seed_says_prim : draft->method == MAZE_PRIM)
        grow_by_prim(draft, map->width + 1);
    else
        backtrack(draft, map->width + 1);
    weather(draft, false);
}
