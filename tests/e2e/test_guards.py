"""The limits that keep one visitor from harming another, and the listeners' own faults."""

import contextlib
import os
import resource
import socket
import threading

import pytest

from harness import HOST, PATIENCE, SANITIZED, wait_until
from harness.scripted import (
    DO, IAC, SSH_ENDINGS, TIMING_MARK, ScriptedSsh, ScriptedTelnet, SshLink, connect, read_to_end,
    telnet_answers, window_size)
from harness.server import Server

OTHER_ADDRESS = "127.0.0.2"


def refusals(server, reason):
    return server.metric(f'ttyscape_refusals_total{{reason="{reason}"}}')


def wait_for_connections(server, count):
    wait_until(lambda: server.metric("ttyscape_connections") == count, f"{count} connections")


def assert_all_are_told(visitors, words):
    for client in visitors:
        client.wait_for_end()
        assert words.encode() in client.output


def test_a_full_server_says_so_and_frees_places(serve, clients, keep):
    server = serve(max_sessions=1, metrics=0)
    first = keep(ScriptedTelnet(server))
    first.wait_for_frames()
    visitors = [start(server) for start in
                (clients.telnet, clients.ssh, clients.dbclient, clients.plink)]
    assert_all_are_told(visitors, "ttyscape is full")
    assert visitors[1].wait_for_exit() == 1
    assert refusals(server, "full") == 4
    first.type("q")
    first.wait_for_end()
    clients.ssh(server).wait_for_picture()


def test_one_address_cannot_take_every_place(serve, clients, keep):
    server = serve(max_per_address=1, metrics=0)
    keep(ScriptedTelnet(server)).wait_for_frames()
    assert_all_are_told([start(server) for start in (clients.telnet, clients.ssh, clients.plink)],
                        "too many connections. Close one")
    assert refusals(server, "address") == 3
    keep(ScriptedTelnet(server, source=OTHER_ADDRESS)).wait_for_frames()


def test_one_address_cannot_connect_too_often(serve, clients, keep):
    server = serve(connects_per_minute=1, metrics=0)
    connect(server.port("ssh")).close()
    wait_for_connections(server, 0)
    assert_all_are_told([clients.telnet(server), clients.ssh(server)], "connecting too often")
    assert refusals(server, "connect_rate") == 2
    keep(ScriptedTelnet(server, source=OTHER_ADDRESS)).wait_for_frames()


def test_zero_lifts_every_limit_on_an_address(serve, keep):
    server = serve(max_per_address=0, connects_per_minute=1)
    for _ in range(3):
        keep(ScriptedTelnet(server)).wait_for_frames()


def test_silent_connections_do_not_lock_out_a_newcomer(serve, clients, keep):
    server = serve(max_handshakes=4, max_per_address=0, metrics=0)
    crowd = [keep(connect(server.port("ssh"))) for _ in range(100)]
    assert b"too many visitors are arriving" in read_to_end(crowd[0])
    clients.ssh(server).wait_for_picture()
    assert refusals(server, "handshakes") == 97
    wait_for_connections(server, 4)


def test_a_handshake_has_a_deadline(serve, keep):
    server = serve(handshake_seconds=1, metrics=0)
    assert b"took too long" in read_to_end(keep(connect(server.port("ssh"))))
    assert refusals(server, "protocol") == 1


def test_garbage_and_abrupt_ends_leak_nothing(serve):
    server = serve(max_per_address=0, metrics=0)
    ScriptedTelnet(server).socket.shutdown(socket.SHUT_RDWR)
    wait_for_connections(server, 0)
    before = server.descriptors()
    for door in ("telnet", "ssh"):
        for garbage in (b"", b"GET / HTTP/1.0\r\n\r\n", b"SSH-2.0-x\r\n" + bytes(range(256)) * 8,
                        b"SSH-1.5-x\n", b"\xff" * 5000):
            with connect(server.port(door)) as connection:
                connection.sendall(garbage)
    SshLink(server).close()
    client = ScriptedSsh(SshLink(server))
    client.wait_for_frames()
    client.close()
    wait_for_connections(server, 0)
    wait_until(lambda: server.descriptors() <= before, "descriptors to close")


@pytest.mark.parametrize("door", ["telnet", "ssh"])
@pytest.mark.parametrize("answer_delay", [0, None], ids=["answering", "mute"])
def test_a_client_that_stops_reading_is_dropped_alone(serve, keep, door, answer_delay):
    server = serve()
    screen = {"cols": 200, "rows": 60, "answer_delay": answer_delay}
    stalled = keep(ScriptedTelnet(server, **screen) if door == "telnet" else
                   ScriptedSsh(SshLink(server), window=32768, **screen))
    stalled.wait_for_frames()
    stalled.type("w")
    # It owes no answers and takes few bytes, so the deadline cannot catch it in a pause.
    other = keep(ScriptedTelnet(server, telnet_answers(window_size(20, 8)), answer_delay=None))
    stalled.reading = False
    server.reload(stall_seconds=2)
    sent = int(server.wait_for_log(r"session 1 ended \(.*stalled.* (\d+) bytes")[1])
    assert sent - len(stalled.output) < 1 << 20, "frames were queued"
    other.wait_for_frames(3)


@pytest.mark.skipif(SANITIZED, reason="sanitizers hold on to freed memory")
def test_clients_that_stop_reading_leave_memory_flat(serve, keep):
    server = serve()
    screen = {"cols": 200, "rows": 60, "answer_delay": None}
    stalled = [keep(ScriptedTelnet(server, telnet_answers(window_size(200, 60)), **screen)),
               keep(ScriptedSsh(SshLink(server), window=32768, **screen))]
    other = keep(ScriptedTelnet(server))
    for client in stalled:
        client.type("w")
        client.wait_for_frames(45)
    for client in stalled:
        client.reading = False
    other.wait_for_frames(15)
    before = server.resident_bytes()
    other.wait_for_frames(120)
    assert server.resident_bytes() - before < 512 << 10
    assert "ended" not in server.log


@pytest.mark.parametrize("flood", [b"\x1b[A", IAC + DO + TIMING_MARK], ids=["keys", "requests"])
def test_endless_input_is_left_unread(serve, keep, flood):
    server = serve(input_bytes_per_second=1024)
    other = keep(ScriptedTelnet(server))
    flooder = keep(connect(server.port("telnet")))
    flooder.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
    flooder.sendall(telnet_answers())
    flooder.setblocking(False)
    sent = 0
    for _ in range(30):
        with contextlib.suppress(BlockingIOError):
            for _ in range(10):
                sent += flooder.send(flood * 20000)
        other.wait_for_frames()
    assert sent < 1 << 20


def test_endless_ssh_packets_are_left_unread(serve, keep):
    server = serve(input_bytes_per_second=1024)
    other = keep(ScriptedTelnet(server))
    link = keep(SshLink(server))
    link.sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
    keep(ScriptedSsh(link, answer_delay=None)).wait_for_frames()
    packets = []

    def flood():
        with contextlib.suppress(*SSH_ENDINGS):
            while len(packets) < 1000:
                packets.append(link.send_ignore(16000))

    flooder = threading.Thread(target=flood)
    flooder.start()
    other.wait_for_frames(30)
    link.sock.shutdown(socket.SHUT_RDWR)
    flooder.join(PATIENCE)
    assert 0 < len(packets) < 150


def test_running_out_of_descriptors_is_survived(serve, clients, keep):
    server = serve(max_per_address=0)
    resident = keep(ScriptedTelnet(server))
    resident.wait_for_frames()
    pid, in_use = server.process.pid, server.descriptors()
    usual = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    highest = max(map(int, os.listdir(f"/proc/{pid}/fd")))
    resource.prlimit(pid, resource.RLIMIT_NOFILE, (highest + 5, usual[1]))

    crowd = [keep(connect(server.port("ssh"))) for _ in range(12)]
    server.wait_for_log("cannot accept connections")
    assert b"overloaded" in read_to_end(crowd[-1])
    # SSH takes two descriptors at a time, which may leave one for telnet.
    callers = []

    def is_turned_away():
        callers.append(caller := clients.telnet(server))
        wait_until(lambda: caller.frames or caller.has_ended, "a picture or a refusal")
        return not caller.frames

    wait_until(is_turned_away, "a refusal")
    assert len(callers) <= 3 and b"overloaded" in callers[-1].output
    resident.wait_for_frames(3)

    for connection in crowd:
        connection.close()
    for caller in callers:
        caller.process.kill()
    wait_until(lambda: server.descriptors() <= in_use, "descriptors to close")
    clients.ssh(server).wait_for_picture()
    resource.prlimit(pid, resource.RLIMIT_NOFILE, usual)


def test_ipv6_visitors_are_served(serve, clients):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this host has no IPv6 loopback")
    server = serve(telnet="[::1]:0")
    clients.run(["telnet", "-c", "::1", server.port("telnet")]).wait_for_picture()
    server.wait_for_log("telnet from ::1,")


def test_a_client_that_stops_reading_does_not_hold_up_a_shutdown(serve, keep):
    server = serve(stall_seconds=10 * PATIENCE, metrics=0)
    stalled = keep(ScriptedSsh(SshLink(server), window=32768, answer_delay=None))
    stalled.reading = False
    wait_until(lambda: server.metric("ttyscape_sent_bytes_total") > 32768, "a full window")
    keep(connect(server.port("ssh")))
    server.stop()
    assert "ended (shutdown)" in server.log


@pytest.mark.parametrize("door", ["ssh", "http", "metrics"])
def test_a_busy_port_gets_one_clear_line(server, tmp_path, keep, door):
    address = f"{HOST}:{server.port('telnet')}"
    second = keep(Server(tmp_path, **{door: address}))
    assert second.wait_for_exit() == 1
    line, = second.log.splitlines()
    assert f"cannot listen on {address}" in line and f"--{door} PORT or --{door} off" in line
