"""The PROXY protocol, with the test as the balancer."""

import socket
import struct

import pytest

from harness import HOST
from harness.scripted import ScriptedTelnet, connect, read_to_end, telnet_answers

BALANCER = "127.0.0.9"
SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"
LOCAL = SIGNATURE + b"\x20\0\0\0"


def text_header(visitor):
    family, door = ("TCP6", "::1") if ":" in visitor else ("TCP4", HOST)
    return f"PROXY {family} {visitor} {door} 50000 23\r\n".encode()


def binary_header(visitor, padding=0):
    family, kind = (socket.AF_INET6, 0x21) if ":" in visitor else (socket.AF_INET, 0x11)
    body = socket.inet_pton(family, visitor) * 2 + struct.pack(">HHBH", 50000, 23, 4, padding)
    return SIGNATURE + struct.pack(">BBH", 0x21, kind, len(body) + padding) + body + bytes(padding)


@pytest.fixture
def relay(keep):
    return lambda server, header: keep(
        ScriptedTelnet(server, header + telnet_answers(term=b"vt220"), source=BALANCER))


@pytest.mark.parametrize("header", [text_header, binary_header])
def test_limits_and_the_log_know_the_visitor_behind_a_balancer(serve, relay, header):
    server = serve(proxy_from="127.0.0.8/30", max_per_address=1)
    for visitor, same in ("192.0.2.1", "::ffff:192.0.2.1"), ("2001:db8::1", "2001:db8::2"):
        relay(server, header(visitor)).wait_for_frames()
        server.wait_for_log(rf'telnet from {visitor}, fly, 80x24, terminal "vt220"')
        relay(server, header(same)).wait_for_text("too many connections")
    server.wait_for_log("refused telnet 192.0.2.1: max-per-address")


def test_the_balancers_own_address_is_never_limited(serve, relay):
    server = serve(proxy_from=BALANCER, max_per_address=1, connects_per_minute=1)
    for header in [LOCAL, b"PROXY UNKNOWN\r\n", text_header(BALANCER)] * 2:
        relay(server, header).wait_for_frames()
    server.wait_for_log("session 6 began")
    assert server.log.count(f"telnet from {BALANCER},") == 6


def test_a_header_may_come_in_pieces_and_be_long(serve, keep):
    server = serve(proxy_from=BALANCER)
    for header in text_header("192.0.2.1"), binary_header("192.0.2.2", padding=60000):
        client = keep(ScriptedTelnet(server, header[:3], source=BALANCER))
        # Once a later connection is answered, the server has read that piece.
        later = keep(connect(server.port("telnet"), BALANCER))
        later.sendall(LOCAL)
        assert later.recv(1)
        assert not client.wire
        client.type(header[3:] + telnet_answers())
        client.wait_for_frames()
    server.wait_for_log("(?s)from 192.0.2.1,.*from 192.0.2.2,")


def test_an_unlisted_peer_cannot_name_its_own_address(serve, keep):
    server = serve(proxy_from=BALANCER)
    keep(ScriptedTelnet(server, text_header("192.0.2.1") + telnet_answers()))
    server.wait_for_log(f"telnet from {HOST},")
    assert "192.0.2.1" not in server.log


def test_a_listed_peer_with_no_good_header_is_told_and_logged(serve, clients, keep):
    server = serve(proxy_from=HOST, metrics=0)
    connect(server.port("ssh")).close()  # A check that only connects is no fault.
    silent, slow, garbled, cut = (keep(connect(server.port("telnet"))) for _ in range(4))
    slow.sendall(b"PROXY TCP4")
    garbled.sendall(b"PROXY TCP4 somewhere\r\n")
    cut.sendall(SIGNATURE)
    cut.shutdown(socket.SHUT_WR)
    clients.ssh(server).wait_for_text("PROXY header")
    for connection in silent, slow, garbled, cut:
        assert b"must start with a PROXY header" in read_to_end(connection)
    for door in "ssh", "telnet":
        server.wait_for_log(f"refused {door} {HOST}: it is in proxy-from, but sent no PROXY header")
    server.wait_for_log("(?s)malformed or cut short.*malformed or cut short.*took too long")
    assert server.metric('ttyscape_refusals_total{reason="proxy"}') == 5


def test_connections_that_owe_a_header_are_bounded_and_lock_nobody_out(serve, relay, keep):
    server = serve(proxy_from=BALANCER, max_handshakes=4)
    crowd = [keep(connect(server.port("telnet"), BALANCER)) for _ in range(10)]
    assert b"too many visitors are arriving" in read_to_end(crowd[5])
    relay(server, text_header("192.0.2.1")).wait_for_frames()
    server.stop()
