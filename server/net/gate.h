/* Who may come in: the limits on connections, in all and for each address. An IPv6 address is its
 * /64. No I/O and no clock, and the memory is fixed. The loop's thread only. */
#pragma once

#include <sys/queue.h>

#include "server/base/bucket.h"
#include "server/base/counters.h"
#include "server/base/settings.h"

typedef enum {
    TICKET_ASKING,   /* over HTTP, for files or scores; a browser holds several such */
    TICKET_GREETING, /* has no session yet */
    TICKET_VISITING,
    TICKET_LEAVING, /* its session has ended, and the last bytes are on their way */
    TICKET_REFUSED, /* is being told why, or has had its last HTTP reply */
    TICKET_VOID,    /* is not at the gate */
} TicketPhase;

/* A connection's place at the gate. */
typedef struct Ticket {
    TicketPhase phase;
    uint64_t address;
    TAILQ_ENTRY(Ticket) in_phase;
    LIST_ENTRY(Ticket) at_address;
} Ticket;

enum { GATE_CHAINS = 1024, GATE_SETS = 4096, GATE_WAYS = 4, GATE_REFUSED_MAX = 64 };

/* What HTTP may have, in multiples of max-per-address, connects-per-minute and max-handshakes. A
 * browser opens six connections to a site, and a page is about fifteen requests. */
enum { GATE_ASKERS_PER_VISITOR = 8, GATE_REQUESTS_PER_CONNECT = 16, GATE_ASKERS_PER_HANDSHAKE = 4 };

enum { GATE_REPLY_BYTES = 16384 }; /* of a reply, which count as one more request */

typedef struct {
    uint64_t address;
    Bucket connects, requests;
} GateCaller;

/* The fields are the gate's own. */
typedef struct {
    const Settings *settings;
    uint64_t salt;
    int counts[TICKET_VOID];
    TAILQ_HEAD(, Ticket) phases[TICKET_VOID]; /* oldest first */
    LIST_HEAD(, Ticket) chains[GATE_CHAINS];
    GateCaller callers[GATE_SETS][GATE_WAYS];
} Gate;

/* `gate` must be zeroed. A secret `salt` keeps visitors from choosing addresses that collide. */
void gate_init(Gate *gate, const Settings *settings, uint64_t salt);

enum { GATE_UNLIMITED = 0 }; /* the address of a balancer, and of a peer that has none */

/* The number that the limits know a peer by. */
uint64_t gate_address(const Endpoint *peer);

/* Counts an attempt to connect, and says whether the limits on its address allow it. */
bool gate_admits(Gate *gate, uint64_t address, uint64_t now, Refusal *refusal);

/* The same for an HTTP connection, which counts as a visitor's only once it asks for a session. */
bool gate_admits_asker(Gate *gate, uint64_t address, uint64_t now, Refusal *refusal);

/* Counts an HTTP request, and says whether its address may make it. */
bool gate_admits_request(Gate *gate, uint64_t address, uint64_t now);

/* Counts a reply's body towards the same limit, so that it bounds the bytes too. */
void gate_charge_reply(Gate *gate, uint64_t address, size_t size, uint64_t now);

bool gate_is_full(const Gate *gate);

/* A ticket starts void, and must end void. */
void gate_move(Gate *gate, Ticket *ticket, TicketPhase phase);

/* nullptr if there is none. */
Ticket *gate_oldest(const Gate *gate, TicketPhase phase);

/* The oldest ticket of a phase that holds more than its limit, or nullptr. Visits are never
 * evicted.
 */
Ticket *gate_surplus(const Gate *gate, TicketPhase phase);
