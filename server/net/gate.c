#include "server/net/gate.h"

#include <netinet/in.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "server/base/clock.h"

/* IPv4 addresses stand under a multicast prefix, which no IPv6 peer can have. */
constexpr uint64_t IPV4_PREFIX = 0xFFFFFFFF00000000;

void gate_init(Gate *gate, const Settings *settings, uint64_t salt)
{
    gate->settings = settings;
    gate->salt = salt;
    for (int phase = 0; phase < TICKET_VOID; phase++) TAILQ_INIT(&gate->phases[phase]);
}

uint64_t gate_address(const Endpoint *peer)
{
    if (peer->ss_family == AF_INET) {
        struct sockaddr_in four;
        memcpy(&four, peer, sizeof four);
        return IPV4_PREFIX | ntohl(four.sin_addr.s_addr);
    }
    if (peer->ss_family != AF_INET6) return GATE_UNLIMITED;
    struct sockaddr_in6 six;
    memcpy(&six, peer, sizeof six);
    const uint32_t *words = six.sin6_addr.s6_addr32;
    if (IN6_IS_ADDR_V4MAPPED(&six.sin6_addr)) return IPV4_PREFIX | ntohl(words[3]);
    uint64_t prefix = (uint64_t)ntohl(words[0]) << 32 | ntohl(words[1]);
    return prefix == GATE_UNLIMITED ? IPV4_PREFIX : prefix; /* ::1 has limits too */
}

static uint64_t hash_of(const Gate *gate, uint64_t address)
{
    return random_mix(address ^ gate->salt);
}

static uint64_t busy_until(const GateCaller *caller)
{
    return MAX(caller->connects.full_at, caller->requests.full_at);
}

/* A new address takes the place of the neighbour that has connected least. */
static GateCaller *caller_of(Gate *gate, uint64_t address)
{
    GateCaller *set = gate->callers[hash_of(gate, address) % GATE_SETS];
    GateCaller *quietest = set;
    for (GateCaller *caller = set; caller < set + GATE_WAYS; caller++) {
        if (caller->address == address) return caller;
        if (busy_until(caller) < busy_until(quietest)) quietest = caller;
    }
    *quietest = (GateCaller){.address = address};
    return quietest;
}

static int connections_of(const Gate *gate, uint64_t address, bool asking)
{
    int count = 0;
    const Ticket *ticket = LIST_FIRST(&gate->chains[hash_of(gate, address) % GATE_CHAINS]);
    for (; ticket; ticket = LIST_NEXT(ticket, at_address))
        count += ticket->address == address && ticket->phase != TICKET_REFUSED &&
                 (ticket->phase == TICKET_ASKING) == asking;
    return count;
}

static bool is_unlimited(const Gate *gate, uint64_t address)
{
    return gate->settings->max_per_address == 0 || address == GATE_UNLIMITED;
}

static BucketRate rate_of(const Gate *gate, int per_connect)
{
    uint64_t count = (uint64_t)gate->settings->connects_per_minute * (uint64_t)per_connect;
    return (BucketRate){.count = count, .period = MINUTE, .burst = count};
}

static bool take_turn(Bucket *bucket, BucketRate rate, uint64_t now)
{
    return rate.count == 0 || bucket_take(bucket, rate, 1, now);
}

bool gate_admits(Gate *gate, uint64_t address, uint64_t now, Refusal *refusal)
{
    const Settings *settings = gate->settings;
    if (is_unlimited(gate, address)) return true;
    *refusal = REFUSED_CONNECT_RATE;
    if (!take_turn(&caller_of(gate, address)->connects, rate_of(gate, 1), now)) return false;
    *refusal = REFUSED_ADDRESS;
    return connections_of(gate, address, false) < settings->max_per_address;
}

bool gate_admits_request(Gate *gate, uint64_t address, uint64_t now)
{
    return is_unlimited(gate, address) || take_turn(&caller_of(gate, address)->requests,
                                                    rate_of(gate, GATE_REQUESTS_PER_CONNECT), now);
}

void gate_charge_reply(Gate *gate, uint64_t address, size_t size, uint64_t now)
{
    BucketRate rate = rate_of(gate, GATE_REQUESTS_PER_CONNECT);
    if (rate.count && !is_unlimited(gate, address))
        bucket_charge(&caller_of(gate, address)->requests, rate, size / GATE_REPLY_BYTES, now);
}

bool gate_admits_asker(Gate *gate, uint64_t address, uint64_t now, Refusal *refusal)
{
    if (is_unlimited(gate, address)) return true;
    *refusal = REFUSED_CONNECT_RATE;
    if (!gate_admits_request(gate, address, now)) return false;
    *refusal = REFUSED_ADDRESS;
    return connections_of(gate, address, true) <
           gate->settings->max_per_address * GATE_ASKERS_PER_VISITOR;
}

bool gate_is_full(const Gate *gate)
{
    return gate->counts[TICKET_VISITING] >= gate->settings->max_sessions;
}

void gate_move(Gate *gate, Ticket *ticket, TicketPhase phase)
{
    if (ticket->phase != TICKET_VOID) {
        TAILQ_REMOVE(&gate->phases[ticket->phase], ticket, in_phase);
        LIST_REMOVE(ticket, at_address);
        gate->counts[ticket->phase]--;
    }
    ticket->phase = phase;
    if (phase == TICKET_VOID) return;
    size_t chain = hash_of(gate, ticket->address) % GATE_CHAINS;
    TAILQ_INSERT_TAIL(&gate->phases[phase], ticket, in_phase);
    LIST_INSERT_HEAD(&gate->chains[chain], ticket, at_address);
    gate->counts[phase]++;
}

Ticket *gate_oldest(const Gate *gate, TicketPhase phase)
{
    return TAILQ_FIRST(&gate->phases[phase]);
}

Ticket *gate_surplus(const Gate *gate, TicketPhase phase)
{
    const int limits[TICKET_VOID] = {
        [TICKET_ASKING] = gate->settings->max_handshakes * GATE_ASKERS_PER_HANDSHAKE,
        [TICKET_GREETING] = gate->settings->max_handshakes,
        [TICKET_VISITING] = INT_MAX,
        [TICKET_LEAVING] = gate->settings->max_sessions + GATE_REFUSED_MAX,
        [TICKET_REFUSED] = GATE_REFUSED_MAX,
    };
    return gate->counts[phase] > limits[phase] ? gate_oldest(gate, phase) : nullptr;
}
