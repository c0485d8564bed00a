/* `ttyscape map`: what a seed generates, as text, JSON or a picture. */
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/render/local/overhead.h"
#include "server/cli/destination.h"
#include "server/cli/map_sheet.h"
#include "server/cli/map_world.h"
#include "server/cli/values.h"

/* In a picture of a larger map, tiles are too small for more than a plain colour each. */
enum { PAINTED_SIDE_MAX = 256 };

static const char *const FORMAT_NAMES[] = {"text", "json", "png", "bmp", nullptr};
static const char *const ENDINGS[] = {"txt", "json", "png", "bmp", nullptr};
static const char *const METHOD_NAMES[] = {"seed", "backtracking", "prim", nullptr};

static const Option OPTIONS[] = {
    {.name = "seed", .value = "SEED", .help = "a number or short text (default: a random one)"},
    {.name = "size",
     .value = "WxH",
     .help = "in tiles, from 16x16 to 4096x4096 (default: what suits the kind)"},
    {.name = "format",
     .choices = FORMAT_NAMES,
     .help = "what to write (default: as the file's name ends, or text without -o)"},
    {OUTPUT_OPTION},
    {.name = "method",
     .choices = METHOD_NAMES,
     .help = "how a maze is made (default: as the seed says)"},
    {},
};

typedef struct {
    bool is_world; /* then only the size in the plan counts */
    LocalPlan plan;
    Seed seed;
    bool is_random;
    MapFormat format;
    const char *path; /* nullptr for standard output */
} Order;

/* Tiles. A letter is twice as tall as it is wide. */
static const Size WORLD_IN_LETTERS = {128, 64}, WORLD_IN_PICTURE = {512, 512};

/* Those of the places, then the world, then nullptr. */
static const char *kind_word(int index)
{
    return index == PLACE_KINDS ? "world" : PLACE_KIND_NAMES[MIN(index, PLACE_KINDS)];
}

static bool read_order(const Arguments *arguments, Order *order, Error *error)
{
    *order = (Order){};
    if (arguments->operand_count == 0)
        return error_set(error, "map needs a kind, as in 'ttyscape map town'");
    const char *kinds[PLACE_KINDS + 2];
    for (size_t i = 0; i < COUNT_OF(kinds); i++) kinds[i] = kind_word((int)i);
    int kind, format = MAP_TEXT, method = MAZE_BY_SEED;
    if (!parse_choice(arguments->operands[0], kinds, &kind, error) ||
        !argument_seed(arguments, "seed", &order->seed, error) ||
        !argument_choice(arguments, "method", &method, error) ||
        !destination_read(arguments, ENDINGS, &order->path, &format, error))
        return false;
    if (kind != PLACE_MAZE && argument_given(arguments, "method"))
        return error_set(error, "--method is for mazes only");

    order->is_random = !order->seed.text[0];
    if (order->is_random) order->seed = random_seed();
    order->format = (MapFormat)format;
    LocalPlan *plan = &order->plan;
    order->is_world = kind == PLACE_KINDS;
    Size size = order->format >= MAP_PNG ? WORLD_IN_PICTURE : WORLD_IN_LETTERS;
    if (!order->is_world) {
        *plan = local_plan_usual((PlaceKind)kind, order->seed.value);
        size = (Size){plan->width, plan->height};
    }
    if (!argument_size(arguments, "size", (Size){LOCAL_SIDE_MIN, LOCAL_SIDE_MIN},
                       (Size){LOCAL_SIDE_MAX, LOCAL_SIDE_MAX}, &size, error))
        return false;
    plan->width = size.width;
    plan->height = size.height;
    plan->method = (MazeMethod)method;
    return true;
}

/* As the `walk` scene shows it. The owner is the map, with no things among its tiles. */
static bool paint_local_map(const MapSheet *sheet, Canvas *canvas, int scale)
{
    const LocalMap *map = sheet->owner;
    Scenery *scenery = scenery_create(map, nullptr, 0, 0);
    Prop *props = malloc((size_t)map->thing_count * sizeof *props);
    for (int i = 0; props && i < map->thing_count; i++) {
        Thing thing = map->things[i];
        props[i] = scenery_thing(thing.kind, i, (float)thing.at.x + 0.5f, (float)thing.at.y + 0.5f);
    }
    Overhead view = {.scale = scale, .actors = props, .actor_count = map->thing_count};
    bool ok = scenery && props && overhead_draw(canvas, scenery, &view, isa_best());
    free(props);
    scenery_destroy(scenery);
    return ok;
}

static bool append_local_map(Buffer *out, const Order *order)
{
    LocalMap map;
    if (!local_map_create(&map, order->plan)) return false;
    bool is_painted = order->format >= MAP_PNG && MAX(map.width, map.height) <= PAINTED_SIDE_MAX;
    for (int i = 0; i < map.thing_count && !is_painted; i++)
        map.tiles[map.things[i].at.y * map.width + map.things[i].at.x] =
            (uint8_t)map.things[i].kind;
    MapSheet sheet = {.kind = PLACE_KIND_NAMES[map.kind],
                      .seed = order->seed.text,
                      .width = map.width,
                      .height = map.height,
                      .tiles = map.tiles,
                      .types = TILE_TYPES,
                      .start = map.start,
                      .paint = is_painted ? paint_local_map : nullptr,
                      .owner = &map};
    bool ok = map_sheet_append(out, &sheet, order->format);
    local_map_destroy(&map);
    return ok;
}

static bool append_map(Buffer *out, const Order *order)
{
    if (!order->is_world) return append_local_map(out, order);
    return map_world_append(out, &order->seed, order->plan.width, order->plan.height,
                            order->format);
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Order order;
    if (!read_order(arguments, &order, error)) return STATUS_USAGE;
    Output output;
    ExitStatus status = destination_open(&output, order.path, order.format >= MAP_PNG, error);
    if (status != STATUS_DONE) return status;
    Buffer file = {};
    bool ok = append_map(&file, &order) ? output_write(&output, file.bytes, file.size, error)
                                        : error_set(error, "out of memory");
    buffer_free(&file);
    if (!output_close(&output, ok, error)) return STATUS_FAILED;
    if (order.is_random) fprintf(stderr, "seed %s\n", order.seed.text);
    return STATUS_DONE;
}

const Command MAP_COMMAND = {
    .name = "map",
    .summary = "write a generated map as text, JSON or a picture",
    .usage = "KIND",
    .details = "KIND is world, forest, river, town, cave, dungeon or maze. Text has one\n"
               "character a tile; JSON adds the start, the walkable characters and a legend.\n"
               "\n"
               "  ttyscape map world --seed 42 -o world.png\n"
               "  ttyscape map town --seed 42\n"
               "  ttyscape map maze --size 201x201 --method prim -o maze.png\n",
    .options = OPTIONS,
    .operands_max = 1,
    .operand_word = kind_word,
    .run = run,
};
