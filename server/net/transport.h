/* A byte stream to one terminal, whatever carries it. Everything here runs on the loop's thread. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/term/hints.h"
#include "server/base/counters.h"

typedef struct Transport Transport;

/* None of these calls back into the owner before it returns. */
typedef struct {
    /* Takes a copy of all the bytes. A failure shows later, as `gone`. */
    void (*write)(Transport *transport, const uint8_t *bytes, size_t count);
    /* Whether all that was written has left every queue that the server can see. */
    bool (*has_room)(const Transport *transport);
    /* Ends the events. The transport sends what is left, within a deadline, and frees itself. */
    void (*close)(Transport *transport, int exit_status);
    /* Names what is now on the screen, for a client that keeps a link to it. May be nullptr. */
    void (*showing)(Transport *transport, const char *scene, const char *seed);
} TransportOps;

/* The owner may write or close from inside any of these. */
typedef struct {
    void (*input)(void *owner, const uint8_t *bytes, size_t count);
    void (*resized)(void *owner, int cols, int rows); /* 0 to 65535; 0 is unknown */
    void (*room)(void *owner);                        /* has_room has become true */
    void (*gone)(void *owner, const char *reason);    /* the transport then frees itself */
    /* Telnet's answers came after the visit began, as on a long link: these replace the visit's
     * hints, and `interactive` may have become true. May be nullptr. */
    void (*hinted)(void *owner, const TerminalHints *hints);
} TransportEvents;

struct Transport {
    const TransportOps *ops;
    const TransportEvents *events; /* the owner sets these two when it takes the visit */
    void *owner;
};

enum { PLAYER_KEY_SIZE = 32 };

/* What a visitor brought. Strings are printable ASCII, and empty when not given. */
typedef struct {
    DoorKind door;
    char address[48]; /* for the log */
    uint64_t origin;  /* the number that limits know the address by; 0 has no limits */
    int cols, rows;   /* as for `resized` */
    int fps;          /* the most that it wants; 0 is the server's */
    TerminalHints hints;
    bool has_terminal; /* false for SSH without a pty: only plain text will do, with bare LF */
    char user[32];
    char command[128];
    bool signed_in;
    uint8_t player_key[PLAYER_KEY_SIZE]; /* SHA-256 of the public key */
} Visit;

/* Whoever takes visits. `take` borrows the visit, and must set the events or close the transport.
 */
typedef struct {
    void (*take)(void *owner, Transport *transport, const Visit *visit);
    /* Returns false while the leaderboards are being read: ask again soon. Otherwise `json` is
     * borrowed until the loop's next turn, or nullptr if they cannot be had. */
    bool (*read_scores)(void *owner, const char **json);
    void *owner;
} Lobby;
