"""client-scripts/connect and client-scripts/record."""

import json
import os
import shutil
import signal

import pytest

from harness import HOST, TOP
from harness.screen import DEFAULT, INDEXED, Screen

CONNECT, RECORD = TOP / "client-scripts/connect", TOP / "client-scripts/record"
every_client = pytest.mark.parametrize("client", ["ssh", "telnet", "nc"])


@pytest.fixture
def visit(server, clients, tmp_path):
    """Runs a script against the server, with an ssh that keeps to the test's own folder."""
    ssh = tmp_path / "bin/ssh"
    ssh.parent.mkdir()
    ssh.write_text(f'#!/bin/sh\nexec {shutil.which("ssh")} -F /dev/null -oLogLevel=ERROR '
                   f'-oUserKnownHostsFile="{tmp_path}/known_hosts" -oIdentityFile=none '
                   '-oStrictHostKeyChecking=accept-new "$@"\n')
    ssh.chmod(0o755)

    def run(client, *options, script=(CONNECT,), words=(), env=None, **terminal):
        port = server.port("telnet" if client in ("telnet", "nc") else "ssh")
        command = [*script, *(["-w", client] if client else []), "-p", port, *options, HOST, *words]
        env = {"PATH": f"{ssh.parent}:{os.environ['PATH']}", **(env or {})}
        return clients.run(command, env=env, **terminal)
    return run


def pens(screen):
    return {pen for row in screen.cells() for cell in row for pen in (cell.fg, cell.bg)} - {DEFAULT}


@every_client
def test_a_visit_fills_the_window_and_ends_with_q(visit, client):
    visitor = visit(client, cols=90, rows=30)
    visitor.wait_for_picture()
    visitor.type("q")
    assert visitor.wait_for_exit() == 0
    assert "Thanks for visiting" in visitor.screen.text()
    visitor.assert_restored()


@every_client
def test_size_and_colours_reach_the_server_without_a_query(visit, client):
    visitor = visit(client, "-c", "16", cols=60, rows=20, answer_delay=None)
    visitor.wait_for_picture()
    visitor.wait_until(lambda: set() < pens(visitor.screen) <= set(range(INDEXED, INDEXED + 16)),
                       "sixteen colours")


def test_no_color_is_passed_on(visit):
    visitor = visit("telnet", env={"NO_COLOR": "1"})
    visitor.wait_until(lambda: "q leave" in visitor.screen.text() and not pens(visitor.screen),
                       "a picture with no colour")
    visitor.wait_for_frames(5)
    assert not pens(visitor.screen)


def test_ssh_is_preferred_and_carries_scene_and_seed(visit):
    visitor = visit(None, words=["fly", "blue hills"])
    visitor.wait_for_picture()
    visitor.type("q")
    visitor.wait_for_text("fly, seed blue hills")


@every_client
def test_a_dropped_link_restores_the_terminal(visit, server, client):
    visitor = visit(client, answer_delay=0.05)
    visitor.wait_for_frames(10)
    visitor.wait_for_alternate_screen()
    server.kill()
    visitor.assert_restored()


@every_client
def test_a_signal_restores_the_terminal(visit, client):
    visitor = visit(client)
    visitor.wait_for_frames(10)
    visitor.process.send_signal(signal.SIGTERM)
    assert visitor.wait_for_exit() == 1
    visitor.assert_restored()


@pytest.mark.parametrize("command, message", [
    ([CONNECT], "name a host"),
    ([CONNECT, "-z", HOST], "unknown option -z"),
    ([CONNECT, "-p", "http", HOST], "not a port"),
    ([CONNECT, "-c", "many", HOST], "-c takes"),
    ([CONNECT, "-w", "telnet", HOST, "run"], "telnet cannot carry a scene"),
    ([CONNECT, HOST], "needs a terminal"),
    ([RECORD, "visit.cast"], "Usage"),
])
def test_wrong_usage_gets_one_line(clients, command, message):
    done = clients.capture(command)
    line, = done.stderr.splitlines()
    assert done.returncode == 2 and message in line


@pytest.mark.parametrize("client", ["ssh", "nc"])
def test_a_recording_plays_back_as_the_visit_looked(visit, tmp_path, client):
    cast = tmp_path / "it's a visit.cast"
    visitor = visit(client, script=[RECORD, cast], cols=60, rows=20)
    visitor.wait_for_frames(15)
    visitor.type("q")
    assert visitor.wait_for_exit() == 0
    visitor.assert_restored()

    header, *events = map(json.loads, cast.read_text(encoding="utf-8").splitlines())
    assert header == {"version": 2, "width": 60, "height": 20}
    times = [time for time, _, _ in events]
    assert times == sorted(times) and times[-1] > 0.3

    def last_picture(output):
        screen = Screen(60, 20)
        answers = screen.feed(bytes(output[:output.index(b"\x1b[?1049l")]))
        return answers, [[(cell.code, cell.fg, cell.bg) for cell in row] for row in screen.cells()]

    played = "".join(text for _, _, text in events).encode()
    assert last_picture(played) == (b"", last_picture(visitor.output)[1])


def test_record_overwrites_nothing_and_saves_no_failed_visit(visit, tmp_path):
    cast = tmp_path / "visit.cast"
    assert visit("ssh", script=[RECORD, cast], words=["swim"]).wait_for_exit() == 2
    assert not cast.exists()
    cast.write_text("precious")
    assert visit("ssh", script=[RECORD, cast]).wait_for_exit() == 2
    assert cast.read_text() == "precious"
