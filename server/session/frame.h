/* A session's one job for the workers: apply what happened, step the scene, draw it and encode it.
 * The loop fills in the order and reads the results. In between, the worker owns all of it. */
#pragma once

#include "common/stage/stage.h"
#include "common/term/terminal.h"
#include "server/session/pool.h"

/* In cells. Below the least a message shows; past the most the picture is centred. */
enum { COLS_LEAST = 20, ROWS_LEAST = 8, COLS_MOST = 400, ROWS_MOST = 120 };

enum { MAIL_INPUTS_MAX = 48, MAIL_REPLIES_MAX = 2 * OUTBOX_MAX };

typedef struct {
    InputEvent event;
    uint64_t at;
} TimedInput;

/* What has happened since the last job. */
typedef struct {
    int input_count, reply_count;
    TimedInput inputs[MAIL_INPUTS_MAX];
    Reply *replies[MAIL_REPLIES_MAX]; /* owned */
    const char *notice;               /* borrowed from what outlives the session, or nullptr */
    bool recommend_ssh;
} Mail;

typedef struct {
    const SceneType *open; /* a scene to open first, or nullptr */
    SceneSetup setup;
    uint64_t at;     /* the moment to show; a worker that starts a period late shows its own */
    uint64_t period; /* of the session's frames */

    bool draw;
    bool answers_key; /* in a game */
    int cols, rows;   /* of the terminal */
    TerminalCaps caps;
    bool repaint, top_row_spoilt;
    size_t budget;
    Effort effort;
    Figures figures;
} FrameOrder;

typedef struct {
    Job job;
    FrameOrder order;
    Mail mail;

    Stage *stage;
    Encoder *encoder;
    EncoderSetup encoding;
    uint64_t epoch, tick;
    bool was_too_small; /* at the last job, so the scene has been held since */

    Buffer out; /* the frame is appended */
    EncodeResult result;
    bool opened;
    bool at_rest;         /* drawing again would send nothing */
    uint64_t still_until; /* when the picture next changes by itself, or 0 if that is unknown */
    uint64_t shown_at;
} Frame;

bool frame_init(Frame *frame, void (*done)(Job *job), uint64_t now);
void frame_free(Frame *frame);

/* The part of a terminal that the picture takes, in `cols`, `rows`, `left` and `top`. */
EncoderSetup frame_placement(int cols, int rows);

/* Drops the replies and forgets the rest. */
void mail_clear(Mail *mail);
