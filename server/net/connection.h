/* What every accepted socket shares, whatever it speaks: its place at the gate, its queues, its
 * deadlines and its input budget. A protocol only records what happened, in the fields below. The
 * connection acts on them once the protocol has returned, so neither libssh nor a session is ever
 * re-entered. The loop's thread only. */
#pragma once

#include <uv.h>

#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "server/net/gate.h"
#include "server/net/transport.h"

typedef struct Connection Connection;

/* Connections that share one gate. */
typedef struct Crowd {
    uv_loop_t *loop;
    const Settings *settings;
    Counters *counters;
    Lobby lobby;
    int size;                            /* connections that are not freed yet */
    uint64_t ends_at;                    /* NEVER until the server stops */
    void (*shrank)(struct Crowd *crowd); /* may free the crowd once it is empty; or nullptr */
    Gate gate;
} Crowd;

/* What holds back the bytes that a protocol has been given. */
typedef enum { BACKLOG_NONE, BACKLOG_SOCKET, BACKLOG_PEER } Backlog;

typedef struct {
    /* The socket is ready: read from it once if `readable`, and send what the protocol holds. */
    void (*exchange)(Connection *connection, bool readable);
    /* Returns how many of the bytes it took. */
    size_t (*send)(Connection *connection, const uint8_t *bytes, size_t count);
    /* All the output has left: tell the peer that there will be no more. */
    void (*finish)(Connection *connection);
    /* Gives the peer the line in the protocol's own way. nullptr in one that never refuses. */
    void (*dismiss)(Connection *connection, Refusal refusal, const char *line);
    /* The rest may be nullptr. `write` queues a session's bytes, if they need escaping. */
    void (*write)(Connection *connection, const uint8_t *bytes, size_t count);
    void (*alarm)(Connection *connection);
    /* What was read or sent may let it go on. */
    void (*carry_on)(Connection *connection);
    /* The gate has let the visit in, and its session comes next. */
    void (*begin)(Connection *connection);
    void (*showing)(Connection *connection, const char *scene, const char *seed);
    void (*release)(Connection *connection);
    bool send_reads; /* so output must wait too while the input budget is spent */
} Protocol;

/* A protocol's own struct starts with this, and comes zeroed from calloc. */
struct Connection {
    Transport transport;
    Crowd *crowd;
    int fd;

    /* The protocol sets these. */
    Visit visit;
    Buffer input;
    bool ready;           /* the visit can begin */
    bool resized, hinted; /* `visit` has changed */
    bool input_ended;
    bool deaf;  /* it takes no input until it has replied to a request */
    bool spent; /* it has no visit and nothing more to say */
    Backlog backlog;
    uint64_t alarm_at;
    const char *failure;   /* the peer is gone or cannot be served; a literal */
    const char *violation; /* the peer broke a guard, and is told this literal */

    /* The connection's own. */
    const Protocol *protocol;
    Ticket ticket;
    Buffer output;
    uv_poll_t poll;
    uv_timer_t timer;
    int watched, open_handles, exit_status;
    bool owes_room, finished;
    bool has_lagged; /* output has had to wait, now or before */
    Bucket budget;
    size_t read_while_blocked;
    uint64_t deadline, stalls_at, paused_until, timer_at;
};

/* A socket that was just accepted. */
typedef struct {
    int fd;
    DoorKind door;
    Endpoint peer;
    uint64_t origin; /* as in a Visit */
    bool is_relayed; /* by a balancer, so the socket's own figures are not the visitor's */
} Arrival;

/* Takes the memory and the socket if it succeeds. Then start or refuse the connection. */
bool connection_init(Connection *connection, Crowd *crowd, const Arrival *arrival,
                     const Protocol *protocol);

/* Begins to wait for the peer, and evicts the longest waiting one if there are too many. */
void connection_start(Connection *connection);

/* The same for a protocol that waits for its next request, and keeps the deadline itself. Its
 * address is held to the limits on visitors only once it is `ready`. */
void connection_start_asking(Connection *connection);

/* Says whom the limits and the log take the peer for. Not for a connection that has a session. */
void connection_set_visitor(Connection *connection, const Endpoint *visitor, uint64_t origin);

/* Counts and logs a refusal, has the protocol tell the peer, and closes. `cause` is as in
 * refusal.h. A protocol may call it while there is no session, but not from inside its library. */
void connection_refuse(Connection *connection, Refusal refusal, const char *cause);

/* Forgets the queued output and what the old protocol recorded. */
void connection_become(Connection *connection, const Protocol *protocol);

/* Sends bytes, or keeps a copy of them for later. */
void connection_queue(Connection *connection, const void *bytes, size_t count);

/* Queues the buffer's bytes, and frees it. */
void connection_send_buffer(Connection *connection, Buffer *buffer);

/* Queues a line of text, with the end that the visit's terminal, or its lack of one, needs. */
void connection_send_line(Connection *connection, const char *line);

/* Tells the stall deadline that the peer has taken some output. */
void connection_progressed(Connection *connection);

/* Charges what was read to the input budget. `cost` may be less than the bytes, for framing. */
void connection_charge(Connection *connection, size_t bytes, size_t cost);

/* Gives the peer its whole input budget back. */
void connection_forgive_input(Connection *connection);

/* Closes the socket at once. Not for a connection that has a session. */
void connection_drop(Connection *connection);

/* The same for one that is closing, which first ends in its protocol's way if nothing is queued. */
void connection_cut_short(Connection *connection);

static inline Connection *connection_of_ticket(Ticket *ticket)
{
    return CONTAINER_OF(ticket, Connection, ticket);
}

/* `crowd` must be zeroed, and `salt` is the gate's. Then set its lobby, if it is to have visits. */
void crowd_init(Crowd *crowd, uv_loop_t *loop, const Settings *settings, Counters *counters,
                uint64_t salt);

/* Whether some request waits for its reply, or for the rest of it. */
bool crowd_is_replying(const Crowd *crowd);

/* Drops the connections that have no session yet, and hurries every goodbye from now on. */
void crowd_disperse(Crowd *crowd);
