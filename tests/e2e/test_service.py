"""The server as a process: its log, signals and limits, and systemd's protocols."""

import contextlib
import os
import re
import signal
import socket
import sys

import pytest

from harness import PATIENCE
from harness.scripted import ScriptedSsh, ScriptedTelnet, SshLink, connect, telnet_answers
from harness.server import Server
from harness.web import get

# Passes one listening socket for each name in its first argument, as systemd does.
ACTIVATE = """
import os, socket, sys
names = sys.argv[1].split(":")
sockets = [socket.create_server(("127.0.0.1", 0)) for _ in names]
for fd, name, listener in zip(range(3, 9), names, sockets):
    print("passed", name, listener.getsockname()[1], flush=True)
    os.dup2(listener.fileno(), fd)
    os.set_inheritable(fd, True)
os.environ.update(LISTEN_PID=str(os.getpid()), LISTEN_FDS=str(len(names)),
                  LISTEN_FDNAMES=sys.argv[1])
os.execvp(sys.argv[2], sys.argv[2:])
"""


def activated(names):
    return [sys.executable, "-c", ACTIVATE, names]


def after_shell(line):
    return ["sh", "-c", line + ' && exec "$@"', "-"]


def test_it_says_how_to_connect(server):
    server.wait_for_log(rf"telnet 127\.0\.0\.1 {server.port('telnet')}\n")
    server.wait_for_log(rf"ssh -p {server.port('ssh')} 127\.0\.0\.1\n")
    server.wait_for_log("--public")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_says_goodbye_and_restores_every_terminal(serve, clients, number):
    server = serve(metrics=0)
    visitors = [clients.telnet(server), clients.ssh(server, user="run")]
    for visitor in visitors:
        visitor.wait_for_picture()
    server.process.send_signal(number)
    assert server.wait_for_exit() == 0
    for visitor in visitors:
        visitor.wait_for_text("shutting down")
        visitor.assert_restored()
    assert "error:" not in server.log


def test_no_client_can_hold_up_the_exit(serve, keep):
    server = serve(metrics=0, stall_seconds=3600, handshake_seconds=3600)
    for door in ("telnet", "ssh", "metrics"):
        keep(connect(server.port(door)))
    for visitor in keep(ScriptedTelnet(server)), keep(ScriptedSsh(SshLink(server))):
        visitor.wait_for_frames(3)
        visitor.reading = False
    server.stop()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT])
def test_a_signal_to_play_restores_the_terminal(clients, number):
    player = clients.play("run")
    player.wait_for_picture()
    player.process.send_signal(number)
    assert player.wait_for_exit() == 0
    player.assert_restored()


def test_play_takes_a_seed_and_needs_no_state_folder(clients):
    player = clients.play("--seed", "Blue Hills", "--state-dir", "/dev/null/state")
    player.wait_for_picture()
    player.type("q")
    player.wait_for_text("fly, seed blue hills")
    assert player.wait_for_exit() == 0


def test_a_visitors_text_cannot_forge_a_log_line(server, keep):
    term = b"x\x1b[2J\\\x9b\nerror: forged"
    keep(ScriptedTelnet(server, telnet_answers(term=term))).wait_for_frames()
    line = server.wait_for_log(".*forged.*")[0]
    assert re.fullmatch(r"[-\dT:]+Z session [ -~]+", line)


def test_a_flood_of_refusals_is_summarised(serve):
    server = serve(connects_per_minute=1)
    for _ in range(300):
        with contextlib.closing(connect(server.port("telnet"))) as caller:
            caller.recv(1)
    server.stop()
    left_out = re.findall(r"left out (\d+) more lines like: refused", server.log)
    assert left_out
    assert sum(map(int, left_out)) + server.log.count("Z refused") >= 298


def test_a_log_that_nobody_reads_holds_nothing_up(tmp_path, keep):
    os.mkfifo(tmp_path / "log")
    with open(tmp_path / "log", "r+b", buffering=0) as pipe:
        os.set_blocking(pipe.fileno(), False)
        while pipe.write(bytes(4096)):
            pass
        wrapper = activated("telnet") + after_shell(f'exec 2>"{pipe.name}"')
        server = keep(Server(tmp_path, wrapper=wrapper))
        port = int(server.wait_for_log(r"passed telnet (\d+)\n")[1])
        server.port = lambda door: port
        keep(ScriptedTelnet(server)).wait_for_frames(3)
        server.stop()


def test_it_raises_its_descriptor_limit_and_warns_if_that_is_short(serve):
    server = serve(metrics=0, wrapper=after_shell("ulimit -Sn 100 && ulimit -Hn 500"))
    assert server.metric("process_max_fds") == 500
    server.wait_for_log(r"warning: a full server needs \d+ file descriptors and may have 500")


def test_it_serves_on_the_sockets_that_systemd_passes(serve, clients):
    server = serve(metrics=0, wrapper=activated("metrics:ssh:http:telnet"))
    for door in ("telnet", "ssh", "http", "metrics"):
        assert f"passed {door} {server.port(door)}\n" in server.log
    clients.telnet(server).wait_for_picture()
    clients.ssh(server).wait_for_picture()
    assert server.metric("ttyscape_visits_total") == 2
    assert get(server.port("http"), "/healthz").body == b"ok\n"


def test_a_door_that_is_off_stays_shut_under_systemd(serve):
    server = serve(telnet="off", wrapper=activated("telnet:ssh"))
    assert "mask ttyscape-telnet.socket" in server.log
    assert "listening on telnet" not in server.log


@pytest.mark.parametrize("names, message", [
    ("web", "named 'web'; set FileDescriptorName"), ("ssh:ssh", "two ssh sockets")])
def test_a_socket_that_it_cannot_place_is_refused(tmp_path, keep, names, message):
    server = keep(Server(tmp_path, wrapper=activated(names)))
    assert server.wait_for_exit() == 1
    assert message in server.log


def test_it_reports_its_state_to_systemd(serve, keep):
    manager = keep(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    manager.bind("")
    manager.settimeout(PATIENCE)
    address = "@" + manager.getsockname()[1:].decode()

    def next_state():
        while (state := manager.recv(99)) == b"WATCHDOG=1":
            pass
        return state

    server = serve(env={"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "300000"}, drain_seconds=120)
    assert [manager.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
    server.process.send_signal(signal.SIGHUP)
    assert [next_state(), next_state()] == [b"RELOADING=1", b"READY=1"]
    server.process.send_signal(signal.SIGTERM)
    assert next_state() == b"STOPPING=1\nEXTEND_TIMEOUT_USEC=130000000"
    assert next_state() == b"STOPPING=1"
    assert server.wait_for_exit() == 0
