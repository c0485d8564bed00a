/* What a scene is. Its state follows from its setup, its events and the count of its steps alone:
 * no clock, no I/O, no escape sequences. Its hooks run on any thread, one call at a time. */
#pragma once

#include "common/base/input.h"
#include "common/base/isa.h"
#include "common/base/seed.h"
#include "common/canvas/canvas.h"
#include "common/scenes/request.h"
#include "common/world/kind.h"
#include "common/world/world.h"

enum { TICKS_PER_SECOND = 120, BAND_HEIGHT = 16 };
constexpr float TICK_SECONDS = 1.0f / TICKS_PER_SECOND;

typedef struct {
    Seed seed;
    bool daily; /* the seed is today's date, which every visitor shares */
    /* The seed's, if the scene needs one; it outlives the scene. */
    union {
        const World *world;
        const void *any_world; /* of the scene's `world_kind` */
    };
    bool unattended; /* nobody is at the keys: a game plays itself */
    Spot spot;
    Isa isa;
    int samples, bounces; /* for `draw_band`: rays a pixel, and reflections a ray */
    Outbox *outbox;       /* for requests from any hook but `draw`; it outlives the scene */
} SceneSetup;

/* In letters: what the menu has room for at 80 columns. */
enum { SCENE_NAME_MAX = 7, SCENE_TITLE_MAX = 30, SCENE_ABOUT_MAX = 72 };

typedef struct {
    const char *keys, *action;
} KeyHelp;

typedef struct {
    bool still;   /* the picture stays as it is until an event or a reply */
    bool typing;  /* letters are text: q, n, p, i and ? go to the scene, as does Escape */
    bool playing; /* a game is under way: an overlay pauses it, and the caption keeps out of it */
    bool paused;  /* for a scene that `pauses_itself` */
    /* If not 0: but for an event or a reply, the picture next changes after this many steps, so no
     * frame need be drawn before. */
    int still_ticks;
} SceneStatus;

typedef struct {
    const char *name, *title;
    const char *about;   /* optional: a line for the menu */
    const KeyHelp *keys; /* ends with a zeroed row; the keys of every scene are left out */

    const WorldKind *world_kind; /* of the world that it needs; nullptr is the terrain */
    bool needs_world;
    bool daily;         /* opens on the day's seed, not on a random one */
    bool unseeded;      /* shows what others play, so a seed means nothing to it */
    bool is_game;       /* it is served first under load, and needs keys to count as attended */
    bool previews;      /* it is cheap enough to create and draw that the menu shows it playing */
    bool pauses_itself; /* it gets `p`, and is stepped on, since it has work to do in a pause */
    bool wants_mouse, wants_key_releases;

    void *(*create)(const SceneSetup *setup);
    void (*event)(void *scene, const InputEvent *event);
    void (*reply)(void *scene, const Reply *reply); /* optional */
    void (*step)(void *scene);                      /* one tick */
    /* Paints every pixel, at any size. The top row of text is for hud.h, and the bottom one is
     * the stage's. */
    void (*draw)(void *scene, Canvas *canvas);
    /* Optional, for a scene whose offline frames are slow: paints the BAND_HEIGHT rows of pixels
     * from `band` * BAND_HEIGHT, or as many as there are. Bands may be drawn at the same time. */
    void (*draw_band)(const void *scene, Canvas *canvas, int band);
    void (*draw_poster)(Canvas *canvas); /* optional: for the menu, while it cannot play there */
    SceneStatus (*status)(const void *scene); /* optional: all false */
    void (*destroy)(void *scene);
} SceneType;

static inline bool scene_keeps_scores(const SceneType *type)
{
    return type->is_game && type->reply;
}

static inline const WorldKind *scene_world_kind(const SceneType *type)
{
    return type->world_kind ? type->world_kind : &TERRAIN_KIND;
}
