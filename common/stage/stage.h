/* Runs one scene at a time, with what every scene shares: the common keys, the pause, the caption,
 * the help, the menu and the link figures. Sessions, `render` and tests all drive scenes through
 * it. Like a scene, it has no clock and does no I/O. One thread at a time. */
#pragma once

#include "common/scenes/scene.h"
#include "common/stage/figures.h"

typedef struct Stage Stage;

/* What the visitor asked for that the stage cannot do by itself. */
typedef struct {
    bool leave;
    const SceneType *open; /* a scene to open, or nullptr */
    Seed seed;             /* for it; if empty, the scene's usual seed */
    bool fresh_seed;       /* a random seed, even if the usual one is fixed */
    Spot spot;
} StageWishes;

Stage *stage_create(void);
void stage_destroy(Stage *stage);

/* Replaces the scene; on failure the old one stays. The stage supplies the setup's outbox. An
 * unattended stage draws the scene alone. */
bool stage_open(Stage *stage, const SceneType *type, SceneSetup setup);

/* Ends the scene, whose last requests are then in the outbox. Only stage_open may follow. */
void stage_close(Stage *stage);

/* What follows a wish for another scene waits for that scene, for a second at most. */
void stage_event(Stage *stage, const InputEvent *event);

void stage_reply(Stage *stage, const Reply *reply);
void stage_advance(Stage *stage, int ticks);
void stage_draw(Stage *stage, Canvas *canvas);

/* The scene's `draw_band`, which it must have. Several threads may be in it at once. */
void stage_draw_band(const Stage *stage, Canvas *canvas, int band);

/* Shows one line for a few seconds. */
void stage_notify(Stage *stage, const char *text);

/* Shows the command that opens this scene over SSH, likewise. */
void stage_recommend_ssh(Stage *stage);

void stage_set_figures(Stage *stage, Figures figures);

/* For the commands that the menu shows. The text outlives the stage; it is empty with no SSH. */
void stage_set_ssh_port(Stage *stage, const char *port);

/* `detected`, with whatever the visitor chose in the menu instead. */
Look stage_look(const Stage *stage, Look detected);

/* The scene's, or all false while there is none. */
SceneStatus stage_status(const Stage *stage);

/* Whether the picture stays as it is until an event or a reply. */
bool stage_is_still(const Stage *stage);

/* Ticks until the picture next changes by itself, or 0 if the scene does not say. */
int stage_still_ticks(const Stage *stage);

StageWishes stage_take_wishes(Stage *stage);

/* The scene's requests. The driver empties it. */
Outbox *stage_outbox(Stage *stage);
