#include "server/net/refusal.h"

#include "server/base/log.h"

static const struct {
    const char *line, *cause;
} REFUSALS[REFUSED_COUNT] = {
    [REFUSED_FULL] = {"Sorry, ttyscape is full. Please try again in a few minutes.",
                      "max-sessions reached"},
    [REFUSED_ADDRESS] = {"Sorry, your address has too many connections. Close one and try again.",
                         "max-per-address reached"},
    [REFUSED_CONNECT_RATE] = {"Sorry, your address is connecting too often. Please wait a minute.",
                              "connects-per-minute reached"},
    [REFUSED_HANDSHAKES] = {"Sorry, too many visitors are arriving at once. Please try again.",
                            "max-handshakes reached"},
    [REFUSED_RESOURCES] = {"Sorry, ttyscape is overloaded. Please try again in a few minutes.",
                           "out of file descriptors or memory"},
    [REFUSED_PROTOCOL] = {"Sorry, connecting took too long. Please try again.",
                          "handshake-seconds passed"},
    [REFUSED_DRAINING] = {"Sorry, this server is about to stop. Please try again in a moment.",
                          "draining"},
    [REFUSED_PROXY] = {"Sorry, a connection from your address must start with a PROXY header.",
                       "it is in proxy-from, but sent no PROXY header"},
};

const char *refusal_line(Refusal refusal, const char *cause)
{
    return cause && refusal == REFUSED_PROTOCOL ? cause : REFUSALS[refusal].line;
}

void refusal_record(Counters *counters, const Visit *visit, Refusal refusal, const char *cause)
{
    counters->refusals[refusal]++;
    log_event(refusal == REFUSED_RESOURCES ? LOG_LEVEL_WARNING : LOG_LEVEL_INFO,
              "refused %s %s: %s", DOOR_NAMES[visit->door], visit->address,
              cause ? cause : REFUSALS[refusal].cause);
}
