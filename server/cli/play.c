/* `ttyscape play`: one visit, on the terminal that the program runs in. */
#include "common/scenes/table.h"
#include "server/cli/config.h"
#include "server/cli/runtime.h"
#include "server/cli/values.h"
#include "server/net/local.h"

static ExitStatus run_play(const Arguments *arguments, Error *error)
{
    static Runtime runtime;
    Settings *settings = &runtime.settings;
    const SceneType *scene =
        scene_find(arguments->operand_count ? arguments->operands[0] : "fly", error);
    if (!scene || !config_load(settings, arguments, error)) return STATUS_USAGE;

    /* These guard a server against strangers. */
    settings->stall_seconds = settings->idle_seconds = settings->watch_seconds = SECONDS_MAX;
    settings->total_rate_kbit = 0;

    /* Without the folder, play goes on, and a game says that it cannot save. */
    config_make_state_dir(settings, &(Error){""});

    if (!runtime_open(&runtime, error)) return STATUS_FAILED;
    Visit visit = {0};
    Transport *transport = local_open(&runtime.loop, &visit, error);
    if (transport) {
        snprintf(visit.command, sizeof visit.command, "%s%s%s", scene->name,
                 *settings->seed.text ? " " : "", settings->seed.text);
        Lobby lobby = host_lobby(runtime.host);
        lobby.take(lobby.owner, transport, &visit);
    }
    if (runtime_run(&runtime)) runtime_close(&runtime);
    return transport ? STATUS_DONE : STATUS_FAILED;
}

const Command PLAY_COMMAND = {
    .name = "play",
    .summary = "fly or play in this terminal, with no server",
    .usage = "[SCENE]",
    .details = "The scene is fly unless you name another. Tab opens the menu, ? shows the keys\n"
               "and q leaves.\n",
    .options =
        (const Option[]){
            {.name = "seed", .value = "SEED", .help = "a number or any short text"},
            {STATE_DIR_OPTION},
            {0},
        },
    .operands_max = 1,
    .operand_word = scene_word,
    .run = run_play,
};
