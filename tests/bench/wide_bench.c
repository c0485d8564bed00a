/* What every scene costs the whole server at each door, size and look, and the commands' times. */
#include <math.h>
#include <string.h>

#include "common/base/numbers.h"
#include "tests/bench/acts.h"
#include "tests/bench/commands.h"
#include "tests/bench/options.h"
#include "tests/bench/verdict.h"
#include "tests/bench/yardstick.h"

enum {
    SEED_MAX = 999999999,
    /* Visitors are sent until their windows add up to this, which leaves two cores half idle. */
    CROWD_CELLS = 20000,
    WEIGHED_SESSIONS = 8,
    WEIGHED_FRAMES = 3,
    TEN_TIMES = 10,
};

/* Two short measurements of one thing may differ by this factor. */
constexpr double SCATTER = 1.1;

constexpr uint64_t WARMING = 400 * MILLISECOND;

static const Size SIZES[] = {{80, 24}, {120, 40}, {300, 80}};
static const char *const SIZE_NAMES[] = {"80x24", "120x40", "300x80"};

typedef struct {
    int seed;
    uint64_t span;
    double yardstick;
    Act acts[ACTS_MAX];
    int act_count;
    bool rows[ACTS_MAX + TIMED_COMMAND_COUNT], sizes[COUNT_OF(SIZES)], looks[MIMIC_KIND_COUNT];
    DoorKind doors[SUBJECT_DOOR_COUNT];
    int door_count;
} Survey;

typedef struct {
    double cpu_seconds, bytes; /* of a frame */
    double fps, session_kb;
} Cost;

/* The server has grown to its size for these visitors, so what more of them add is their own. */
static void weigh(const Survey *survey, const Act *act, Crowd *crowds, const ClientSetup *setups,
                  Cost *costs)
{
    for (int i = 0; i < survey->door_count; i++)
        costs[i].session_kb = subject_resident_kb(&crowds[i].server);
    act_gather(act, crowds, setups, survey->door_count, WEIGHED_SESSIONS);
    rig_wait(WEIGHED_FRAMES * SECOND / 30);
    for (int i = 0; i < survey->door_count; i++)
        costs[i].session_kb =
            (subject_resident_kb(&crowds[i].server) - costs[i].session_kb) / WEIGHED_SESSIONS;
}

static void check_colors(const Crowd *crowd, MimicKind look, Tally before)
{
    bool is_true = (double)crowd->clients[0]->mimic.true_color_at / SECOND > before.seconds;
    if (is_true != (look != MIMIC_256)) rig_fail("the server chose other colours");
}

/* Each door has a server of its own, and they all show the same thing at the same time. */
static void measure(const Survey *survey, const Act *act, Size size, MimicKind look, Cost *costs)
{
    Crowd crowds[SUBJECT_DOOR_COUNT];
    ClientSetup setups[SUBJECT_DOOR_COUNT];
    Tally before[SUBJECT_DOOR_COUNT];
    char options[64];
    snprintf(options, sizeof options, "--workers 1 --seed %d", survey->seed);
    int doors = survey->door_count, presses = 0;
    for (int i = 0; i < doors; i++) {
        crowds[i] = crowd_start(options);
        setups[i] = (ClientSetup){
            .door = survey->doors[i], .cols = size.width, .rows = size.height, .terminal = look};
    }
    int visitors = MAX(CROWD_CELLS / (size.width * size.height) / MAX(act->weight, 1), 1);
    act_gather(act, crowds, setups, doors, visitors);
    crowds_play(crowds, doors, act->habit, WARMING, &presses);
    for (int i = 0; i < doors; i++) before[i] = crowd_tally(&crowds[i]);
    crowds_play(crowds, doors, act->habit, survey->span, &presses);
    for (int i = 0; i < doors; i++) {
        Tally sum = crowd_tally_since(&crowds[i], before[i]);
        if (sum.frames == 0) rig_fail("%s stood still", act->name);
        check_colors(&crowds[i], look, before[i]);
        costs[i] = (Cost){.cpu_seconds = sum.cpu_seconds / sum.frames,
                          .bytes = sum.bytes / sum.frames,
                          .fps = sum.frames / visitors / sum.seconds};
    }
    weigh(survey, act, crowds, setups, costs);
    for (int i = 0; i < doors; i++) crowd_stop(&crowds[i]);
}

static void print_heading(const Survey *survey)
{
    printf("\nFor a frame: bytes, and the server's CPU in microseconds and yardsticks. "
           "For a session: KB.\n%-33s",
           "");
    for (int i = 0; i < survey->door_count; i++)
        printf(" | %-24s",
               survey->doors[i] == DOOR_HTTP ? "websocket" : DOOR_NAMES[survey->doors[i]]);
    printf("\n%-9s %6s %-8s %7s", "scene", "size", "look", "fps");
    for (int i = 0; i < survey->door_count; i++)
        printf(" | %6s %5s %6s %4s", "bytes", "us", "yard", "KB");
    puts("");
}

static void print_costs(const Survey *survey, const Cost *costs)
{
    double fps = 0;
    for (int i = 0; i < survey->door_count; i++) fps += costs[i].fps / survey->door_count;
    printf(" %7.0f", fps);
    for (const Cost *cost = costs; cost < costs + survey->door_count; cost++) {
        char share[16];
        double frames = survey->yardstick / cost->cpu_seconds;
        snprintf(share, sizeof share, "1/%.*f", frames < 10, frames);
        printf(" | %6.0f %5.0f %6s %4.0f", cost->bytes, cost->cpu_seconds * 1e6, share,
               cost->session_kb);
    }
    puts("");
}

/* Returns the most that the CPU time for a cell grows by, from one size to the next. */
static double survey_sizes(const Survey *survey, const Act *act, MimicKind look)
{
    double most = 0, smaller = INFINITY;
    for (size_t size = 0; size < COUNT_OF(SIZES); size++) {
        if (!survey->sizes[size]) continue;
        Cost costs[SUBJECT_DOOR_COUNT] = {};
        measure(survey, act, SIZES[size], look, costs);
        printf("%-9s %6s %-8s", act->name, SIZE_NAMES[size], MIMIC_NAMES[look]);
        print_costs(survey, costs);
        double for_cell = 0;
        for (int i = 0; i < survey->door_count; i++)
            for_cell += costs[i].cpu_seconds / SIZES[size].width / SIZES[size].height;
        most = fmax(most, for_cell / smaller);
        smaller = for_cell;
    }
    return most;
}

static void survey_scenes(const Survey *survey)
{
    double most = 0;
    char what[64];
    print_heading(survey);
    for (const Act *act = survey->acts; act < survey->acts + survey->act_count; act++)
        for (MimicKind look = 0; look < MIMIC_KIND_COUNT; look++) {
            if (!survey->rows[act - survey->acts] || !survey->looks[look]) continue;
            double growth = survey_sizes(survey, act, look);
            if (growth <= most) continue;
            most = growth;
            snprintf(what, sizeof what, "CPU a cell, a size up (worst: %s, %s)", act->name,
                     MIMIC_NAMES[look]);
        }
    if (most > 0) verdict_at_most(what, most, SCATTER, "times");
}

static void survey_commands(const Survey *survey)
{
    double most = 0;
    for (int i = 0; i < TIMED_COMMAND_COUNT; i++) {
        if (!survey->rows[survey->act_count + i]) continue;
        if (most == 0) commands_print_heading();
        most = fmax(most, commands_measure(TIMED_COMMANDS[i], survey->seed));
    }
    if (most > 0)
        verdict_at_most("CPU for ten times the input, worst", most, TEN_TIMES * SCATTER, "times");
}

static const Option OPTIONS[] = {
    {.name = "only", .value = "LIST", .help = "scenes and commands, as in fly,walk-eye,map"},
    {.name = "sizes", .value = "LIST", .help = "of 80x24, 120x40 and 300x80"},
    {.name = "doors", .value = "LIST", .help = "of telnet, ssh and http, which is WebSocket"},
    {.name = "looks",
     .value = "LIST",
     .help = "of true, 256, sextants and octants",
     .fallback = "true,256"},
    {.name = "seed", .value = "N", .help = "of every scene (default: a random one)"},
    {.name = "ms", .value = "N", .help = "for which a row is measured", .fallback = "1600"},
    {},
};

static void read_options(Survey *survey, int argc, char **argv)
{
    static const Command COMMAND = {
        .name = "wide_bench", .summary = "measure every scene and command", .options = OPTIONS};
    Arguments arguments = options_read(&COMMAND, argc, argv);
    survey->seed = option_number(&arguments, "seed", SEED_MAX);
    if (!survey->seed) survey->seed = 1 + (int)(random_seed().value % SEED_MAX);
    survey->span = (uint64_t)option_number(&arguments, "ms", 60000) * MILLISECOND;
    option_pick(&arguments, "sizes", SIZE_NAMES, COUNT_OF(SIZES), survey->sizes);
    option_pick(&arguments, "looks", MIMIC_NAMES, MIMIC_KIND_COUNT, survey->looks);

    const char *names[COUNT_OF(survey->rows)];
    survey->act_count = acts_list(survey->acts);
    for (int i = 0; i < survey->act_count; i++) names[i] = survey->acts[i].name;
    memcpy(names + survey->act_count, TIMED_COMMANDS, sizeof TIMED_COMMANDS);
    option_pick(&arguments, "only", names, survey->act_count + TIMED_COMMAND_COUNT, survey->rows);

    bool doors[SUBJECT_DOOR_COUNT];
    option_pick(&arguments, "doors", DOOR_NAMES, SUBJECT_DOOR_COUNT, doors);
    for (int i = 0; i < SUBJECT_DOOR_COUNT; i++)
        if (doors[i]) survey->doors[survey->door_count++] = (DoorKind)i;
}

int main(int argc, char **argv)
{
    Survey survey = {};
    read_options(&survey, argc, argv);
    survey.yardstick = yardstick_seconds();
    printf("seed %d; one yardstick is %.1f ms\n", survey.seed, survey.yardstick * 1000);
    if (memchr(survey.rows, true, (size_t)survey.act_count)) survey_scenes(&survey);
    survey_commands(&survey);
    return verdict_status();
}
