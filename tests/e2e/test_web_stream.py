"""One-way streams, as curl and wget get them."""

import re
import signal
import socket
import struct
import time

import pytest

from harness import HOST, wait_for_rest, wait_until
from harness.commands import FRAME_BEGIN
from harness.screen import DEFAULT, Screen
from harness.scripted import connect
from harness.terminal import FRAME_END
from harness.web import get

PIECE_END = b"\x1b[2A\n"
DATA_SEGS_IN_OFFSET = 152  # in struct tcp_info


def url(server, path):
    return f"http://{HOST}:{server.port('http')}{path}"


def receive(connection):
    data = connection.recv(1 << 20)
    assert data, "the stream ended"
    return data


def read_frames(connection, path, count):
    """A body with just that many frames, however many more had come by then."""
    connection.sendall(f"GET {path} HTTP/1.0\r\n\r\n".encode())
    wire = b""
    while len(parts := wire.split(FRAME_END, count)) <= count or PIECE_END not in parts[-1]:
        wire += receive(connection)
    parts[-1] = parts[-1].split(PIECE_END)[0] + PIECE_END
    return FRAME_END.join(parts).split(b"\r\n\r\n", 1)[1]


def first_frames(server, path, count):
    with connect(server.port("http")) as connection:
        return read_frames(connection, path, count)


def packets_received(connection):
    info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, DATA_SEGS_IN_OFFSET + 4)
    return struct.unpack_from("I", info, DATA_SEGS_IN_OFFSET)[0]


@pytest.mark.parametrize("client", [["curl"], ["curl", "--http1.0"], ["curl", "--http2"],
                                    ["wget", "-qO-"]], ids=" ".join)
def test_a_stream_moves_without_scrolling_and_ctrl_c_leaves_a_usable_terminal(server, clients,
                                                                              client):
    terminal = clients.run([*client, url(server, "/fly?seed=42&size=100x30")], cols=100, rows=30)
    terminal.wait_for_motion()
    assert terminal.screen.modes().scrolled_lines == 0
    terminal.type("\x03")
    assert terminal.wait_for_exit() == -signal.SIGINT
    modes = terminal.screen.modes()
    assert (modes.alternate, modes.cursor_visible, modes.mouse) == (False, True, False)
    server.wait_for_log(r"ended \(gone")


def test_a_shell_can_carry_on_after_any_packet_of_a_frame(server):
    with connect(server.port("http")) as connection:
        body = read_frames(connection, "/fly?size=100x30&colors=true", 3)
        pieces = [piece + PIECE_END for piece in body.split(PIECE_END)[:-1]]
        assert packets_received(connection) >= len(pieces)
    assert len(pieces) > 2 * body.count(FRAME_END) and max(map(len, pieces)) <= 1200
    for count in range(1, min(len(pieces), 20)):
        screen = Screen(100, 30)
        screen.feed(b"".join(pieces[:count]) + b"$")
        prompt = screen.cell(0, 28)
        assert (chr(prompt.code), prompt.fg, prompt.bg) == ("$", DEFAULT, DEFAULT)


def test_frames_are_synchronized_until_the_client_falls_behind(serve):
    server = serve(metrics=0)
    body = first_frames(server, "/fly?size=40x12", 3)
    assert body.count(FRAME_BEGIN) == 3

    with connect(server.port("http")) as connection:
        connection.sendall(b"GET /fly?size=200x60&colors=true HTTP/1.0\r\n\r\n")
        wire = b""
        while FRAME_END not in wire:
            wire += receive(connection)
        wait_until(lambda: server.metric("ttyscape_sent_bytes_total") > len(wire) + 50_000,
                   "frames to queue")
        wait_for_rest(lambda: server.metric("ttyscape_frames_sent_total"))
        while wire.count(FRAME_END) < wire.count(FRAME_BEGIN) + 3:
            wire += receive(connection)
            assert len(wire) < 1 << 24


def test_curl_shows_all_of_a_still_picture_though_it_buffers_by_lines(server, clients):
    terminal = clients.run(["curl", url(server, "/fly?size=10x2")])
    terminal.wait_for_text("Needs")
    terminal.wait_until(lambda: terminal.output.endswith(b"\n"), "the end of the frame")


def test_a_client_that_leaves_a_still_picture_is_noticed(server, clients):
    terminal = clients.run(["curl", url(server, "/fly?size=10x2")])
    terminal.wait_until(lambda: terminal.output.count(b"\n") > terminal.frames + 3, "rest")
    terminal.type("\x03")
    server.wait_for_log(r"ended \(gone")


def test_every_scene_streams_and_none_sets_a_mode_or_asks_a_question(server):
    names = re.search(r"the scenes are (.*)", get(server.port("http"), "/x").body.decode())[1]
    for scene in names.split(", "):
        body = first_frames(server, f"/{scene}?term=xterm-kitty", 1)
        plain = re.sub(rb"\x1b([DM78]|\[\?2026[hl]|\[[\d;]*[mHJKXABCD])", b"", body)
        assert b"\x1b" not in plain, scene
        screen = Screen(80, 24)
        screen.feed(body + b"$")
        prompt = screen.cell(0, 22)
        assert (chr(prompt.code), prompt.fg, prompt.bg) == ("$", DEFAULT, DEFAULT), scene
        assert screen.extent() == (80, 24), scene


def test_a_game_plays_itself_and_is_held_to_the_limit_for_watching(serve, clients):
    server = serve(idle_seconds=1)
    terminal = clients.run(["curl", url(server, "/run")])
    terminal.wait_for_text(r"\b[1-9]\d* m\b")
    server.reload(watch_seconds=3)
    terminal.assert_restored()
    assert terminal.process.returncode == 0
    assert int(server.wait_for_log(r"ended \(time up\) after (\d+) s")[1]) >= 3


def test_a_game_that_plays_itself_does_not_hold_up_a_drain(serve, clients):
    server = serve(drain_seconds=600)
    terminals = [clients.run(["curl", url(server, path)]) for path in ("/run", "/snake", "/hop")]
    for terminal in terminals:
        terminal.wait_for_frames(3)
    server.stop()
    for terminal in terminals:
        terminal.wait_for_text("shutting down")


@pytest.mark.parametrize("query, present, absent", [
    ("", b"8;5;", b"8;2;"),
    ("colors=TRUE", b"8;2;", b"8;5;"),
    ("term=xterm-direct", b"8;2;", b"8;5;"),
    ("colors=none&glyphs=ascii&fbclid=1&seed=", b" ", b"8;5;"),
    ("glyphs=ascii", b"8;5;", b"\xe2"),
    ("glyphs=sextants", b"\xf0\x9f", b"8;2;"),
])
def test_colours_and_glyphs_can_be_chosen(server, query, present, absent):
    body = first_frames(server, "/?" + query, 3)
    assert present in body and absent not in body


@pytest.mark.parametrize("asked, allowed", [(5, 30), (120, 5)])
def test_the_lower_of_the_visitor_s_and_the_server_s_frame_rates_holds(serve, asked, allowed):
    server = serve(fps=allowed)
    first_frames(server, "/fly?size=40x12", 1)
    started = time.monotonic()
    frames = first_frames(server, f"/fly?size=40x12&fps={asked}", 6).count(FRAME_END)
    assert frames <= 5 * (time.monotonic() - started) + 3


def test_rare_frames_do_not_take_the_whole_server_s_rate_in_one_burst(serve):
    assert len(first_frames(serve(total_rate=200), "/fly?size=120x40&fps=1", 3)) < 200_000 / 8


def test_head_gives_the_headers_and_begins_no_visit(serve):
    server = serve(metrics=0)
    reply = get(server.port("http"), "/fly?seed=1", "HEAD")
    assert (reply.status, reply.headers["Cache-Control"]) == (200, "no-store")
    assert get(server.port("http"), "/fly?size=x", "HEAD").status == 400
    assert server.metric("ttyscape_visits_total") == 0


def test_crawlers_cause_no_new_worlds(serve):
    server = serve(seed=None, metrics=0)
    wait_until(lambda: server.metric("ttyscape_worlds_made_total") == 1, "the spare world")
    for _ in range(3):
        first_frames(server, "/", 2)
    assert server.metric("ttyscape_worlds_made_total") == 1
