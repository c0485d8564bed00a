/* `ttyscape play`: one visit, on the terminal that the program runs in. */
#include "common/scenes/table.h"
#include "server/cli/config.h"
#include "server/cli/runtime.h"
#include "server/cli/values.h"
#include "server/net/local.h"

/* Only a stop has a deadline, and without one a store that hangs would keep the program. */
static void stop_after_visit(uv_prepare_t *lookout)
{
    Runtime *runtime = lookout->data;
    if (host_is_empty(runtime->host)) runtime_stop(runtime);
}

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
    Visit visit = {};
    Transport *transport = local_open(&runtime.loop, &visit, error);
    if (transport) {
        snprintf(visit.command, sizeof visit.command, "%s%s%s", scene->name,
                 *settings->seed.text ? " " : "", settings->seed.text);
        Lobby lobby = host_lobby(runtime.host);
        lobby.take(lobby.owner, transport, &visit);
    }
    static uv_prepare_t lookout;
    uv_prepare_init(&runtime.loop, &lookout);
    lookout.data = &runtime;
    uv_prepare_start(&lookout, stop_after_visit);
    uv_unref((uv_handle_t *)&lookout);
    if (runtime_run(&runtime)) {
        uv_close((uv_handle_t *)&lookout, nullptr);
        runtime_close(&runtime);
    }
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
            {.name = "seed",
             .value = "SEED",
             .help = "a number or short text (default: as for a visitor)"},
            {STATE_DIR_OPTION},
            {},
        },
    .operands_max = 1,
    .operand_word = scene_word,
    .run = run_play,
};
