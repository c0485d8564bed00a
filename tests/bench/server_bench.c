/* What a visitor costs the whole server, and how soon it reacts. */
#include <math.h>
#include <string.h>

#include "common/base/random.h"
#include "common/base/seed.h"
#include "common/scenes/run/bot.h"
#include "common/scenes/scene.h"
#include "common/scenes/snake/rules.h"
#include "tests/bench/acts.h"
#include "tests/bench/options.h"
#include "tests/bench/verdict.h"
#include "tests/bench/yardstick.h"

enum { SPECTATORS = 16, WARM_SESSIONS = 8, WEIGHED_SESSIONS = 40, NEW_WORLDS = 9 };
enum { RUNNING_FRAMES = 600, KEY_SAMPLES = 400 };
enum { SNAKES = 100, PLAYERS = 8 };
#define SEED "1"

static const Serpent FASTEST = {.apples = FIELD_SQUARES};

static uint64_t value_of_seed(void)
{
    Seed seed;
    seed_parse(&seed, SEED, &(Error){});
    return seed.value;
}

static ClientSetup flyer(DoorKind door, int cols, int rows)
{
    return (ClientSetup){.door = door, .cols = cols, .rows = rows, .command = "fly"};
}

static void judge_cpu(Tally sum, double yardstick, double frames_per_yardstick)
{
    verdict_note("server CPU a frame", sum.cpu_seconds / sum.frames * 1e6, "us");
    verdict_at_least("frames for one yardstick of CPU", yardstick * sum.frames / sum.cpu_seconds,
                     frames_per_yardstick, "");
}

/* Random seeds, as visitors get them, so no world stays in the CPU's cache. */
static Crowd spectators(ClientSetup setup)
{
    printf("%s, %s, %dx%d, %d visitors in as many worlds\n", setup.command, DOOR_NAMES[setup.door],
           setup.cols, setup.rows, SPECTATORS);
    Crowd crowd = crowd_start("");
    for (int i = 0; i < SPECTATORS; i++) {
        crowd_admit(&crowd, setup);
        rig_wait(SECOND / 5); /* for the next spare world */
    }
    verdict_at_least("worlds", subject_metric(&crowd.server, "ttyscape_worlds_made"), SPECTATORS,
                     "");
    return crowd;
}

static Tally spectate(const Crowd *crowd)
{
    rig_wait(4 * SECOND); /* by when the maze's walker has set off */
    Tally sum = crowd_watch(crowd, 6 * SECOND);
    verdict_at_least("frames a second", sum.frames / crowd->count / sum.seconds, 29.5, "");
    verdict_note("bytes a frame", sum.bytes / sum.frames, "");
    return sum;
}

/* The target is for a full core, so the crowd grows to what one core would carry at the target. */
static void flyover(ClientSetup setup, double yardstick, double frames_per_yardstick)
{
    int visitors = (int)fmin(frames_per_yardstick / yardstick / 30, CROWD_MAX);
    Crowd crowd = spectators(setup);
    Tally sum = spectate(&crowd);
    verdict_note("server CPU a frame", sum.cpu_seconds / sum.frames * 1e6, "us");
    printf("  and with %d visitors, who share the worlds that the cache holds\n", visitors);
    while (crowd.count < visitors) crowd_admit(&crowd, setup);
    judge_cpu(spectate(&crowd), yardstick, frames_per_yardstick);
    crowd_stop(&crowd);
}

static void maze(double yardstick)
{
    Crowd crowd =
        spectators((ClientSetup){.door = DOOR_SSH, .cols = 120, .rows = 40, .command = "maze"});
    judge_cpu(spectate(&crowd), yardstick, 30);
    crowd_stop(&crowd);
}

/* A visit names a seed, so its world is made while it waits. Telnet cannot name one,
 * and may get a world that the server made ahead of time. */
static void first_picture(DoorKind door)
{
    printf("fly, %s, 120x40, a new world each time\n", DOOR_NAMES[door]);
    Crowd crowd = crowd_start("");
    double times[NEW_WORLDS];
    for (int i = 0; i < NEW_WORLDS; i++) {
        rig_wait(SECOND);
        char command[32];
        snprintf(command, sizeof command, "fly %d", 100 + i);
        ClientSetup setup = flyer(door, 120, 40);
        setup.command = command;
        times[i] = client_await_picture(crowd_admit(&crowd, setup), 0);
        crowd_dismiss(&crowd);
    }
    verdict_at_least("worlds made", subject_metric(&crowd.server, "ttyscape_worlds_made"),
                     NEW_WORLDS, "");
    verdict_note("connect to first picture, median", rig_percentile(times, NEW_WORLDS, 0.5), "ms");
    verdict_at_most("connect to first picture, worst", rig_percentile(times, NEW_WORLDS, 1), 300,
                    "ms");
    crowd_stop(&crowd);
}

static void memory(DoorKind door)
{
    printf("fly, %s, 120x40, %d visitors in one world\n", DOOR_NAMES[door], WEIGHED_SESSIONS);
    Crowd crowd = crowd_start("--seed 1");
    double warm_kb = 0;
    for (int i = 0; i < WARM_SESSIONS + WEIGHED_SESSIONS; i++) {
        crowd_admit(&crowd, flyer(door, 120, 40));
        if (i != WARM_SESSIONS - 1) continue;
        rig_wait(SECOND);
        warm_kb = subject_resident_kb(&crowd.server);
    }
    rig_wait(2 * SECOND);
    verdict_at_most("memory a session",
                    (subject_resident_kb(&crowd.server) - warm_kb) / WEIGHED_SESSIONS, 300, "KB");
    crowd_stop(&crowd);
}

/* The distance stands in the top right corner only during a run. */
static bool is_running(const Client *client)
{
    return strstr(client_row(client, 0), " m ");
}

static Client *start_running(Crowd *crowd)
{
    Client *client = crowd_admit(
        crowd,
        (ClientSetup){
            .door = DOOR_SSH, .cols = 120, .rows = 40, .command = "run " SEED, .has_screen = true});
    rig_wait(200 * MILLISECOND);
    client_press(client, ' ');
    return client;
}

/* The bot plays its own copy of the course, and the client presses when it does. Only the
 * stretches that begin and end with the run under way are counted. */
static void run_once(Crowd *crowd, Tally *sum)
{
    enum { STRETCH_TICKS = TICKS_PER_SECOND / 2 };
    Game game;
    game_start(&game, value_of_seed());
    Bot bot = {.style = BOT_LEAPS};
    Client *client = start_running(crowd);
    uint64_t start = clock_now();
    Tally before = crowd_tally(crowd);
    while (sum->frames < RUNNING_FRAMES) {
        unsigned buttons = bot_play(&bot, &game);
        if (buttons & BUTTON_PRESS) client_press(client, game.tick % 2 ? ' ' : 'j');
        game_step(&game, buttons);
        rig_wait_until(start + (uint64_t)game.tick * SECOND / TICKS_PER_SECOND);
        if (game.tick % STRETCH_TICKS) continue;

        if (!is_running(client) && game.tick == STRETCH_TICKS) rig_fail("the run did not start");
        if (!is_running(client)) break;
        Tally stretch = crowd_tally_since(crowd, before);
        before = crowd_tally(crowd);
        if (game.tick == STRETCH_TICKS) continue;
        sum->cpu_seconds += stretch.cpu_seconds;
        sum->frames += stretch.frames;
        sum->bytes += stretch.bytes;
    }
    crowd_dismiss(crowd);
}

/* Each key falls well between two frames, so that the next one is its own. Twelve keys a
 * second stay within the server's budget for such frames. A jump in mid-air changes nothing and is
 * owed no frame, so each comes with the key that turns the link figures on or off. */
static int time_keys(Crowd *crowd, double *times, int count, Random *random)
{
    Client *client = start_running(crowd);
    rig_wait(300 * MILLISECOND);
    if (!is_running(client)) rig_fail("the run did not start");
    while (count < KEY_SAMPLES && is_running(client)) {
        uint64_t frames = client->mimic.frames, deadline = clock_now() + SECOND;
        while (client->mimic.frames < frames + 3 && rig_turn(deadline)) continue;
        rig_wait((uint64_t)random_between(random, 5, 20) * MILLISECOND);

        uint64_t pressed_at = clock_now();
        client_send(client, " i", 2);
        while (client->mimic.frame_begun_at < pressed_at && rig_turn(deadline)) continue;
        uint64_t begun_at = client->mimic.frame_begun_at;
        if (is_running(client))
            times[count++] =
                begun_at < pressed_at ? INFINITY : (double)(begun_at - pressed_at) / MILLISECOND;
    }
    crowd_dismiss(crowd);
    return count;
}

static void runner(double yardstick)
{
    puts("run, ssh, 120x40, one visitor");
    Crowd crowd = crowd_start("");
    Tally sum = {};
    while (sum.frames < RUNNING_FRAMES) run_once(&crowd, &sum);
    verdict_at_most("bytes a frame", sum.bytes / sum.frames, 3000, "");
    judge_cpu(sum, yardstick, 50);

    double times[KEY_SAMPLES];
    Random random = random_start(1, 0);
    for (int count = 0; count < KEY_SAMPLES;) count = time_keys(&crowd, times, count, &random);
    verdict_note("key to first byte, median", rig_percentile(times, KEY_SAMPLES, 0.5), "ms");
    verdict_at_most("key to first byte, 99th percentile", rig_percentile(times, KEY_SAMPLES, 0.99),
                    5, "ms");
    crowd_stop(&crowd);
}

static void judge_rest(const Crowd *crowd)
{
    enum { SETTLE_SECONDS = 10, SECONDS = 4 }; /* the caption takes eight to fade */
    rig_wait(SETTLE_SECONDS * SECOND);
    Tally sum = crowd_watch(crowd, SECONDS * SECOND);
    verdict_at_most("bytes at rest", sum.bytes, 0, "");
    verdict_note("server CPU a second, at rest", sum.cpu_seconds / crowd->count / SECONDS * 1e6,
                 "us");
}

static Crowd gather(int count, const char *command, int cols, int rows)
{
    printf("%s, ssh, %dx%d, %d at once\n", command, cols, rows, count);
    Crowd crowd = crowd_start("--seed " SEED);
    ClientSetup setup = {.door = DOOR_SSH, .cols = cols, .rows = rows, .command = command};
    for (int i = 0; i < count; i++) crowd_admit(&crowd, setup);
    return crowd;
}

static void pause_and_stop(Crowd *crowd)
{
    crowd_type(crowd, 0, "p");
    judge_rest(crowd);
    crowd_stop(crowd);
}

static void standing_still(void)
{
    Crowd crowd = gather(1, "walk", 120, 40);
    judge_rest(&crowd);
    crowd_stop(&crowd);
}

/* A copy of the game is played here, and each visitor steers as it does, midway between two moves.
 * They take turns, so that their frames are spread evenly. */
static Tally steer_snakes(Crowd *crowd, Serpent *serpent, uint64_t *due, int moves)
{
    Tally before = crowd_tally(crowd);
    uint64_t spread = SECOND / TICKS_PER_SECOND * (uint64_t)serpent_move_ticks(&FASTEST);
    while (moves--) {
        Heading heading = serpent_advice(serpent);
        bool starts = !*due, turns = heading != serpent->heading;
        if (starts) *due = clock_now();
        for (int i = 0; i < crowd->count; i++) {
            rig_wait_until(*due + spread * (uint64_t)i / (uint64_t)crowd->count);
            if (starts || turns) client_press(crowd->clients[i], "wdsa"[heading]);
        }
        serpent_move(serpent, heading);
        if (serpent->over) rig_fail("the snake died");
        *due += (uint64_t)serpent_move_ticks(serpent) * SECOND / TICKS_PER_SECOND / (1 + starts);
    }
    return crowd_tally_since(crowd, before);
}

static void snake(void)
{
    enum { MOVES = 100 };
    Crowd crowd = gather(SNAKES, "snake", 80, 24);
    Serpent serpent;
    serpent_start(&serpent, value_of_seed());
    uint64_t due = 0;
    while (serpent_move_ticks(&serpent) > serpent_move_ticks(&FASTEST))
        steer_snakes(&crowd, &serpent, &due, 1);
    Tally sum = steer_snakes(&crowd, &serpent, &due, MOVES);
    verdict_at_least("frames for each move, at top speed", sum.frames / (SNAKES * MOVES), 0.97, "");
    verdict_at_most("bytes a second", sum.bytes / SNAKES / sum.seconds, 1200, "");
    verdict_at_least("sessions a core", SNAKES * sum.seconds / sum.cpu_seconds, 1000, "");
    verdict_note("the loop's share of that CPU", 100 * sum.loop_seconds / sum.cpu_seconds, "%");
    pause_and_stop(&crowd);
}

static void canvas_scene(const char *name, double yardstick)
{
    Crowd crowd = gather(PLAYERS, name, 120, 40);
    Habit habit = act_find(name).habit;
    int presses = 0;
    crowds_play(&crowd, 1, habit, 2 * SECOND, &presses);
    Tally before = crowd_tally(&crowd);
    crowds_play(&crowd, 1, habit, 8 * SECOND, &presses);
    Tally sum = crowd_tally_since(&crowd, before);
    verdict_note("frames a second", sum.frames / PLAYERS / sum.seconds, "");
    verdict_note("bytes a frame", sum.bytes / sum.frames, "");
    judge_cpu(sum, yardstick, 40);
    pause_and_stop(&crowd);
}

int main(int argc, char **argv)
{
    enum { FLY, ARRIVAL, RUN, PLACES, SNAKE, CANVAS, PART_COUNT };
    static const char *const PARTS[] = {"fly", "arrival", "run", "places", "snake", "canvas"};
    static const Option OPTIONS[] = {
        {.name = "only", .value = "LIST", .help = "of fly, arrival, run, places, snake and canvas"},
        {}};
    static const Command COMMAND = {
        .name = "server_bench", .summary = "hold the server to its targets", .options = OPTIONS};
    Arguments arguments = options_read(&COMMAND, argc, argv);
    bool picked[PART_COUNT];
    option_pick(&arguments, "only", PARTS, PART_COUNT, picked);

    double yardstick = yardstick_seconds();
    printf("one yardstick is %.1f ms\n", yardstick * 1000);
    for (DoorKind door = 0; door < DOOR_LOCAL && picked[FLY]; door++) {
        flyover(flyer(door, 120, 40), yardstick, 35);
        flyover(flyer(door, 80, 24), yardstick, 85);
    }
    for (DoorKind door = 0; door < DOOR_LOCAL && picked[ARRIVAL]; door++) {
        first_picture(door);
        memory(door);
    }
    if (picked[RUN]) runner(yardstick);
    if (picked[PLACES]) {
        maze(yardstick);
        standing_still();
    }
    if (picked[SNAKE]) snake();
    if (picked[CANVAS]) {
        canvas_scene("cloth", yardstick);
        canvas_scene("hop", yardstick);
    }
    return verdict_status();
}
