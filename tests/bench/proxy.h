/* A slow link on loopback, for one connection. It takes all that the server sends at once, as a
 * bloated buffer would, so the server feels no back-pressure. Only the way down is throttled. */
#pragma once

typedef struct Proxy Proxy;

Proxy *proxy_create(int server_port, int kbit, int round_trip_ms);
void proxy_destroy(Proxy *proxy);

/* Where the client connects. */
int proxy_port(const Proxy *proxy);

/* 0 stops the link. */
void proxy_set_rate(Proxy *proxy, int kbit);

/* What waits before the bottleneck. */
double proxy_queued_bytes(const Proxy *proxy);
double proxy_queued_ms(const Proxy *proxy);
