/* Gets a session's frames out: orders each one when the pacer and the transport allow it, and sends
 * what the worker made. The loop's thread only. */
#pragma once

#include "server/net/transport.h"
#include "server/session/pacer.h"
#include "server/session/show.h"

typedef struct {
    Venue *venue;
    Transport *transport; /* nullptr once it is gone */
    Terminal *terminal;
    Show show;
    Pacer pacer;

    int cols, rows;
    int fps_wanted; /* as in a Visit */
    bool repaint;   /* nothing on the screen can be trusted */
    bool top_row_spoilt;
    bool pressed; /* a key waits for its frame */
    bool blocked; /* a frame waits for room in the transport */
    bool at_rest; /* there is nothing to draw until there is news */
    uint64_t spoke_at, figures_at;
    Figures figures;
    uint64_t frames_sent, bytes_sent;
} Playout;

/* Starts a job if one is due. Returns when to call again, unless an event comes first. Not while
 * the show is busy. A `thrifty` frame gets a small budget. */
uint64_t playout_schedule(Playout *playout, bool thrifty, uint64_t now);

/* The job is done: sends its frame. */
ShowOutcome playout_finish(Playout *playout, uint64_t now);

/* Where all output is gathered. Not while the show is busy. */
Buffer *playout_output(Playout *playout);

/* Sends the output, with or without a query that tells when the terminal has taken it in. */
void playout_send_marked(Playout *playout, uint64_t moment, uint64_t now);
void playout_send(Playout *playout, uint64_t now);

void playout_input(Playout *playout, const InputEvent *event, uint64_t now);
void playout_room(Playout *playout, uint64_t now);

/* A side of 0 is unknown, and changes nothing. */
void playout_resize(Playout *playout, int cols, int rows);
