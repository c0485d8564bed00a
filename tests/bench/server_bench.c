/* What a visitor costs the whole server, and how soon it reacts. */
#include <math.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/base/seed.h"
#include "common/scenes/run/bot.h"
#include "common/scenes/scene.h"
#include "common/scenes/snake/rules.h"
#include "tests/bench/client.h"
#include "tests/bench/subject.h"
#include "tests/bench/verdict.h"
#include "tests/bench/yardstick.h"

enum { SPECTATORS = 16, WARM_SESSIONS = 8, WEIGHED_SESSIONS = 40, NEW_WORLDS = 9 };
enum { RUNNING_FRAMES = 600, KEY_SAMPLES = 400 };
enum { SNAKES = 100, PLAYERS = 8 };
#define RUN_SEED "1"

static Client *visit(const Subject *server, ClientSetup setup)
{
    setup.port = server->ports[setup.door];
    Client *client = client_connect(setup);
    if (isinf(client_await_picture(client, 20 * SECOND))) rig_fail("no picture came");
    return client;
}

static ClientSetup flyer(DoorKind door, int cols, int rows)
{
    return (ClientSetup){.door = door, .cols = cols, .rows = rows, .command = "fly"};
}

static void stop(Subject *server, Client **clients, int count)
{
    for (int i = 0; i < count; i++) client_destroy(clients[i]);
    if (!subject_stop(server)) rig_fail("the server failed");
}

typedef struct {
    double cpu_seconds, frames, bytes;
} Tally;

static Tally tally(const Subject *server, Client **clients, int count)
{
    Tally sum = {.cpu_seconds = subject_cpu_seconds(server)};
    for (int i = 0; i < count; i++) {
        sum.frames += (double)clients[i]->mimic.frames;
        sum.bytes += (double)clients[i]->mimic.bytes;
    }
    return sum;
}

static void add_change(Tally *sum, Tally before, Tally after)
{
    sum->cpu_seconds += after.cpu_seconds - before.cpu_seconds;
    sum->frames += after.frames - before.frames;
    sum->bytes += after.bytes - before.bytes;
}

static void judge_cpu(Tally sum, double yardstick, double frames_per_yardstick)
{
    verdict_note("server CPU a frame", sum.cpu_seconds / sum.frames * 1e6, "us");
    verdict_at_least("frames for one yardstick of CPU", yardstick * sum.frames / sum.cpu_seconds,
                     frames_per_yardstick, "");
}

/* Random seeds, as visitors get them, so no world stays in the CPU's cache. */
static void spectacle(ClientSetup setup, double yardstick, double frames_per_yardstick)
{
    printf("%s, %s, %dx%d, %d visitors in as many worlds\n", setup.command, DOOR_NAMES[setup.door],
           setup.cols, setup.rows, SPECTATORS);
    Subject server = subject_start("--total-rate 0");
    Client *clients[SPECTATORS];
    for (int i = 0; i < SPECTATORS; i++) {
        clients[i] = visit(&server, setup);
        rig_wait(SECOND / 5); /* for the next spare world */
    }
    rig_wait(4 * SECOND); /* by when the maze's walker has set off */

    uint64_t start = clock_now();
    Tally sum = {0}, before = tally(&server, clients, SPECTATORS);
    rig_wait(8 * SECOND);
    add_change(&sum, before, tally(&server, clients, SPECTATORS));
    verdict_at_least("frames a second", sum.frames / SPECTATORS * 1000 / rig_ms_since(start), 29.5,
                     "");
    verdict_at_least("worlds", subject_metric(&server, "ttyscape_worlds_made"), SPECTATORS, "");
    verdict_note("bytes a frame", sum.bytes / sum.frames, "");
    judge_cpu(sum, yardstick, frames_per_yardstick);
    stop(&server, clients, SPECTATORS);
}

/* Over SSH each visit names a seed, so its world is made while it waits. Telnet cannot name one,
 * and may get a world that the server made ahead of time. */
static void first_picture(DoorKind door)
{
    printf("fly, %s, 120x40, a new world each time\n", DOOR_NAMES[door]);
    Subject server = subject_start("");
    double times[NEW_WORLDS];
    for (int i = 0; i < NEW_WORLDS; i++) {
        rig_wait(SECOND);
        char command[32];
        snprintf(command, sizeof command, "fly %d", 100 + i);
        ClientSetup setup = flyer(door, 120, 40);
        setup.command = command;
        Client *client = visit(&server, setup);
        times[i] = client_await_picture(client, 0);
        client_destroy(client);
    }
    verdict_at_least("worlds made", subject_metric(&server, "ttyscape_worlds_made"), NEW_WORLDS,
                     "");
    verdict_note("connect to first picture, median", rig_percentile(times, NEW_WORLDS, 0.5), "ms");
    verdict_at_most("connect to first picture, worst", rig_percentile(times, NEW_WORLDS, 1), 300,
                    "ms");
    stop(&server, NULL, 0);
}

static void memory(DoorKind door)
{
    printf("fly, %s, 120x40, %d visitors in one world\n", DOOR_NAMES[door], WEIGHED_SESSIONS);
    Subject server = subject_start("--seed 1");
    Client *clients[WARM_SESSIONS + WEIGHED_SESSIONS];
    double warm_kb = 0;
    for (int i = 0; i < (int)COUNT_OF(clients); i++) {
        clients[i] = visit(&server, flyer(door, 120, 40));
        if (i != WARM_SESSIONS - 1) continue;
        rig_wait(SECOND);
        warm_kb = subject_resident_kb(&server);
    }
    rig_wait(2 * SECOND);
    verdict_at_most("memory a session", (subject_resident_kb(&server) - warm_kb) / WEIGHED_SESSIONS,
                    300, "KB");
    stop(&server, clients, COUNT_OF(clients));
}

/* The distance stands in the top right corner only during a run. */
static bool is_running(const Client *client)
{
    return strstr(client_row(client, 0), " m ");
}

static Client *start_running(const Subject *server)
{
    Client *client = visit(server, (ClientSetup){.door = DOOR_SSH,
                                                 .cols = 120,
                                                 .rows = 40,
                                                 .command = "run " RUN_SEED,
                                                 .has_screen = true});
    rig_wait(200 * MILLISECOND);
    client_press(client, ' ');
    return client;
}

/* The bot plays its own copy of the course, and the client presses when it does. Only the
 * stretches that begin and end with the run under way are counted. */
static void run_once(const Subject *server, Tally *sum)
{
    enum { STRETCH_TICKS = TICKS_PER_SECOND / 2 };
    Seed seed;
    seed_parse(&seed, RUN_SEED, &(Error){0});
    Game game;
    game_start(&game, seed.value);
    Bot bot = {.style = BOT_LEAPS};
    Client *client = start_running(server);
    uint64_t start = clock_now();
    Tally before = tally(server, &client, 1);
    while (sum->frames < RUNNING_FRAMES) {
        unsigned buttons = bot_play(&bot, &game);
        if (buttons & BUTTON_PRESS) client_press(client, game.tick % 2 ? ' ' : 'j');
        game_step(&game, buttons);
        while (rig_turn(start + (uint64_t)game.tick * SECOND / TICKS_PER_SECOND)) continue;
        if (game.tick % STRETCH_TICKS) continue;

        if (!is_running(client) && game.tick == STRETCH_TICKS) rig_fail("the run did not start");
        if (!is_running(client)) break;
        Tally after = tally(server, &client, 1);
        if (game.tick > STRETCH_TICKS) add_change(sum, before, after);
        before = after;
    }
    client_destroy(client);
}

/* Each key falls well between two frames, so that the next one is its own. Twelve keys a
 * second stay within the server's budget for such frames. A jump in mid-air changes nothing and is
 * owed no frame, so each comes with the key that turns the link figures on or off. */
static int time_keys(const Subject *server, double *times, int count, Random *random)
{
    Client *client = start_running(server);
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
    client_destroy(client);
    return count;
}

static void runner(double yardstick)
{
    puts("run, ssh, 120x40, one visitor");
    Subject server = subject_start("");
    Tally sum = {0};
    while (sum.frames < RUNNING_FRAMES) run_once(&server, &sum);
    verdict_at_most("bytes a frame", sum.bytes / sum.frames, 5000, "");
    judge_cpu(sum, yardstick, 50);

    double times[KEY_SAMPLES];
    Random random = random_start(1, 0);
    for (int count = 0; count < KEY_SAMPLES;) count = time_keys(&server, times, count, &random);
    verdict_note("key to first byte, median", rig_percentile(times, KEY_SAMPLES, 0.5), "ms");
    verdict_at_most("key to first byte, 99th percentile", rig_percentile(times, KEY_SAMPLES, 0.99),
                    5, "ms");
    stop(&server, NULL, 0);
}

static void standing_still(void)
{
    enum { CAPTION_SECONDS = 10, SECONDS = 5 };
    puts("walk, ssh, 120x40, one visitor who stands still");
    Subject server = subject_start("--seed 1");
    Client *client =
        visit(&server, (ClientSetup){.door = DOOR_SSH, .cols = 120, .rows = 40, .command = "walk"});
    rig_wait(CAPTION_SECONDS * SECOND);
    Tally sum = {0}, before = tally(&server, &client, 1);
    rig_wait(SECONDS * SECOND);
    add_change(&sum, before, tally(&server, &client, 1));
    verdict_at_most("bytes sent", sum.bytes, 0, "");
    verdict_note("server CPU a second", sum.cpu_seconds / SECONDS * 1e6, "us");
    stop(&server, &client, 1);
}

/* Each client presses the next of `keys` once in each period, and they take turns evenly. */
static Tally play(const Subject *server, Client **clients, int count, const char *keys,
                  uint64_t period, int presses, double *seconds)
{
    enum { WARM_PRESSES = 4 };
    uint64_t start = clock_now();
    Tally sum = {0}, before = {0};
    for (int i = 0; i < (WARM_PRESSES + presses) * count; i++) {
        while (rig_turn(start + period * (uint64_t)i / (uint64_t)count)) continue;
        if (i == WARM_PRESSES * count) before = tally(server, clients, count);
        client_press(clients[i % count], keys[(size_t)(i / count) % strlen(keys)]);
    }
    add_change(&sum, before, tally(server, clients, count));
    *seconds = (double)period * presses / SECOND;
    return sum;
}

static void judge_pause(const Subject *server, Client **clients, int count)
{
    enum { SETTLE_SECONDS = 10, SECONDS = 4 }; /* the caption takes eight to fade */
    for (int i = 0; i < count; i++) client_press(clients[i], 'p');
    rig_wait(SETTLE_SECONDS * SECOND);
    Tally sum = {0}, before = tally(server, clients, count);
    rig_wait(SECONDS * SECOND);
    add_change(&sum, before, tally(server, clients, count));
    verdict_at_most("bytes while paused", sum.bytes, 0, "");
    verdict_note("server CPU a second, paused", sum.cpu_seconds / count / SECONDS * 1e6, "us");
}

static Subject gather(Client **clients, int count, const char *command, int cols, int rows)
{
    printf("%s, ssh, %dx%d, %d visitors\n", command, cols, rows, count);
    Subject server = subject_start("--seed 1");
    ClientSetup setup = {.door = DOOR_SSH, .cols = cols, .rows = rows, .command = command};
    for (int i = 0; i < count; i++) clients[i] = visit(&server, setup);
    return server;
}

/* The snakes go round a square, at the first speed. The top speed is reckoned from their cost a
 * move. */
static void snake(void)
{
    enum { SIDE_MOVES = 4, SIDES = 20 };
    Serpent first = {0}, fastest = {.apples = FIELD_SQUARES};
    int move_ticks = serpent_move_ticks(&first);
    double seconds, speedup = (double)move_ticks / serpent_move_ticks(&fastest);
    Client *clients[SNAKES];
    Subject server = gather(clients, SNAKES, "snake", 80, 24);
    Tally sum =
        play(&server, clients, SNAKES, "dwas",
             SECOND * SIDE_MOVES * (uint64_t)move_ticks / TICKS_PER_SECOND, SIDES, &seconds);
    verdict_at_least("frames for each move", sum.frames / (SNAKES * SIDES * SIDE_MOVES), 0.97, "");
    double bytes = sum.bytes / SNAKES / seconds, sessions = SNAKES * seconds / sum.cpu_seconds;
    verdict_at_most("bytes a second", bytes, 1200, "");
    verdict_at_most("bytes a second, scaled to top speed", bytes * speedup, 1200, "");
    verdict_at_least("sessions a core", sessions, 1000, "");
    verdict_note("sessions a core, scaled to top speed", sessions / speedup, "");
    judge_pause(&server, clients, SNAKES);
    stop(&server, clients, SNAKES);
}

static void canvas_scene(const char *command, const char *keys, double yardstick)
{
    Client *clients[PLAYERS];
    Subject server = gather(clients, PLAYERS, command, 120, 40);
    double seconds;
    Tally sum = play(&server, clients, PLAYERS, keys, 400 * MILLISECOND, 20, &seconds);
    verdict_note("frames a second", sum.frames / PLAYERS / seconds, "");
    verdict_note("bytes a frame", sum.bytes / sum.frames, "");
    judge_cpu(sum, yardstick, 40);
    judge_pause(&server, clients, PLAYERS);
    stop(&server, clients, PLAYERS);
}

static void canvas_scenes(double yardstick)
{
    snake();
    canvas_scene("cloth", "ad", yardstick);
    canvas_scene("hop", "d ", yardstick);
}

/* With --games, only snake, cloth and hop are measured. */
int main(int argc, char **argv)
{
    double yardstick = yardstick_seconds();
    printf("one yardstick is %.1f ms\n", yardstick * 1000);
    canvas_scenes(yardstick);
    if (argc > 1 && strcmp(argv[1], "--games") == 0) return verdict_status();
    for (DoorKind door = DOOR_TELNET; door <= DOOR_SSH; door++) {
        spectacle(flyer(door, 120, 40), yardstick, 20);
        spectacle(flyer(door, 80, 24), yardstick, 45);
        first_picture(door);
        memory(door);
    }
    runner(yardstick);
    spectacle((ClientSetup){.door = DOOR_SSH, .cols = 120, .rows = 40, .command = "maze"},
              yardstick, 30);
    standing_still();
    return verdict_status();
}
