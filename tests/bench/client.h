/* The load generator: one visitor over telnet, SSH or the web door, on the rig's loop. */
#pragma once

#include <libssh/callbacks.h>

#include "server/base/counters.h"
#include "tests/bench/mimic.h"
#include "tests/bench/rig.h"
#include "tests/bench/web_wire.h"
#include "tests/support/screen.h"

typedef struct {
    DoorKind door;
    int port;
    int cols, rows;
    MimicKind terminal;
    const char *command; /* "SCENE [SEED]". Telnet gets the flyover all the same */
    bool raw;            /* it speaks no protocol, and throws away what it reads */
    bool one_way;        /* at the web door: it takes a stream as curl does, not a WebSocket */
    bool has_screen;     /* the output also goes to libvterm, for client_row and client_shows */
} ClientSetup;

typedef struct {
    ClientSetup setup;
    Mimic mimic;
    uint64_t connected_at;
    bool gone;

    int fd;
    uv_poll_t poll;
    Screen *screen;
    Buffer out;
    int step; /* of the SSH handshake, or of a telnet command */
    uint8_t verb;
    WebWire wire;
    ssh_session session;
    ssh_channel channel;
    ssh_event event;
    struct ssh_channel_callbacks_struct callbacks;
} Client;

Client *client_connect(ClientSetup setup);

/* Hangs up without a goodbye. */
void client_destroy(Client *client);

/* Keys. What does not fit in the socket is lost. */
void client_send(Client *client, const void *bytes, size_t count);
void client_press(Client *client, char key);

void client_stop_reading(Client *client);

/* Milliseconds from connecting to the first picture, or infinity if none comes in `patience`. */
double client_await_picture(Client *client, uint64_t patience);

/* Waits for it, and ends the benchmark if none comes within a minute. */
void client_require_picture(Client *client);

/* A row of the screen, with '.' for all that is not ASCII. Valid until the next call. */
const char *client_row(const Client *client, int row);
bool client_shows(const Client *client, const char *text);
