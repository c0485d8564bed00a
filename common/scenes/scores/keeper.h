/* Keeps one visitor's scores: which runs are worth saving, the nickname, and how the save went. It
 * carries on if no reply ever comes. */
#pragma once

#include "common/base/input.h"
#include "common/scenes/request.h"

typedef enum {
    SAVE_NONE,   /* the last run was no high score */
    SAVE_NAMING, /* it waits for a nickname */
    SAVE_SENT,
    SAVE_DONE,
    SAVE_FAILED,
    SAVE_UNANSWERED,
    SAVE_WAITING, /* the server will save it when it can */
    SAVE_AT_RISK, /* the same, unless the server stops first */
} SaveState;

typedef struct {
    Outbox *outbox;
    const char *game;
    uint32_t least_score; /* that is worth saving */
    Standings standings;  /* its personal best counts this scene's runs, saved or not */
    bool is_record;       /* the last run raised that */
    uint32_t offered;     /* the best score that this scene has set out to save */

    SaveState state;
    Replay *unsaved;   /* until the server has it in hand */
    bool is_reply_due; /* for that run */
    int waited_ticks;
    char typed[NICKNAME_MAX + 1];
    bool renaming; /* the next high score asks for a nickname even if there is one */
} Keeper;

/* `game` outlives the keeper. */
void keeper_open(Keeper *keeper, Outbox *outbox, const char *game, uint32_t least_score);

/* Sends whatever is still unsaved, under as much of a nickname as was typed. */
void keeper_close(Keeper *keeper);

/* Takes over a finished run, or nullptr if memory ran out. `course_best` is the score to beat on
 * its seed, or UINT32_MAX in a game that keeps none. */
void keeper_finish(Keeper *keeper, Replay *run, uint32_t course_best);

/* A key at the nickname prompt. Enter, Escape and space end it. */
void keeper_type(Keeper *keeper, const InputEvent *event);

void keeper_reply(Keeper *keeper, const Reply *reply);
void keeper_step(Keeper *keeper);
