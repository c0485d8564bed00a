"""What a session does on any transport: seeds, the menu, sizes, ceilings and deadlines."""

import resource
import time

import pytest

from harness import SANITIZED, wait_for_rest, wait_until
from harness.screen import DEFAULT, INDEXED, flat_pen
from harness.scripted import ScriptedTelnet, telnet_answers, window_size
from harness.web import WebTerminal

DOWN, LEFT = "\x1b[B", "\x1b[D"


@pytest.fixture
def visit(keep):
    def start(server, cols=80, rows=24, **terminal):
        answers = telnet_answers(window_size(cols, rows))
        return keep(ScriptedTelnet(server, answers, cols=cols, rows=rows, **terminal))
    return start


def seed_of(visitor):
    return visitor.wait_for_text(r" seed (\d+)")[1]


def press(visitor, *keys):
    for key in keys:
        visitor.type(key)
        time.sleep(0.05)


def test_each_visitor_has_a_world_of_their_own(serve, visit):
    server = serve(seed=None)
    visitors = [visit(server) for _ in range(3)]
    wait_until(lambda: len({seed_of(visitor) for visitor in visitors}) == 3, "three seeds")


def test_a_full_cache_shares_a_loaded_world(serve, visit, clients):
    server = serve(seed=None, world_cache_mb=16, metrics="127.0.0.1:0")
    visitors = [visit(server) for _ in range(4)]
    for visitor in visitors:
        visitor.wait_for_motion()
    # Each sees a borrowed world until its own is made.
    wait_until(lambda: len(set(map(seed_of, visitors))) == server.metric("ttyscape_worlds ") < 4,
               "every loaded world to have a visitor")
    clients.ssh(server, "-t", command="fly 42").wait_for_text("Too busy to make that world")


def test_one_address_has_only_its_share_of_new_worlds(serve, keep):
    port = serve(seed=None, worlds_per_minute=8).port("http")
    # The share grows back with time, so all ask before any waits for its world.
    *served, greedy = (keep(WebTerminal(port, seed=seed)) for seed in (1, 2, 3))
    other = keep(WebTerminal(port, seed=4, source="127.0.0.2"))
    greedy.wait_for_text("Too busy to make that world")
    for visitor, seed in zip([*served, other], (1, 2, 4)):
        visitor.wait_for_text(f" seed {seed} ")


def test_n_takes_a_new_seed_and_the_goodbye_names_it(server, visit):
    visitor = visit(server)
    assert seed_of(visitor) == "1"
    visitor.type("n")
    seed = visitor.wait_for_text(r" seed (\d{7})")[1]
    visitor.type("q")
    visitor.wait_for_end()
    assert f"fly, seed {seed}." in visitor.screen.text()


def test_the_menu_changes_the_seed_and_the_scene(serve, visit):
    server = serve(metrics="127.0.0.1:0")
    visitor = visit(server)
    visitor.wait_for_picture()
    press(visitor, "\t", "4", "2", "\r")
    visitor.wait_for_text(" seed 42")
    press(visitor, "\t", DOWN, "\r")
    wait_until(lambda: server.metric('ttyscape_sessions{transport="telnet",scene="run"}') == 1,
               "the runner")
    assert server.metric("ttyscape_sessions{") == 1


def test_the_menu_changes_the_colours(server, visit):
    def pens():
        return {cell.bg for row in visitor.screen.cells() for cell in row} - {DEFAULT}

    visitor = visit(server)
    visitor.wait_until(lambda: visitor.frames and max(pens(), default=INDEXED) < INDEXED, "RGB")
    press(visitor, "\t", "w", "w", LEFT, LEFT)
    visitor.wait_for_text(r"colours +256")
    visitor.wait_until(lambda: min(pens()) >= INDEXED, "256 colours everywhere")


def test_the_figures_show_the_round_trip(server, visit):
    visitor = visit(server, answer_delay=0.1)
    visitor.wait_for_picture()
    visitor.type("i")
    assert int(visitor.wait_for_text(r"(\d+) ms round trip")[1]) >= 100
    visitor.wait_for_text(r"[1-9]\d* frames/s")


def test_a_tiny_window_gets_a_message_until_it_grows(server, visit):
    visitor = visit(server, 19, 8)
    visitor.wait_for_text("Needs 20x8")
    visitor.screen.resize(20, 8)
    visitor.type(window_size(20, 8))
    visitor.wait_for_text("seed 1")
    visitor.wait_for_motion()


def test_a_huge_window_gets_a_centred_picture(serve, visit):
    visitor = visit(serve(fps=2), 420, 130)
    visitor.wait_for_picture(410, 125)
    visitor.wait_until(lambda: flat_pen((cell := visitor.screen.cell(10, 5)).code, cell.fg,
                                        cell.bg) != DEFAULT, "its first corner")
    assert visitor.screen.cell(9, 60).bg == visitor.screen.cell(200, 4).bg == DEFAULT


def test_a_paused_picture_settles_and_is_no_longer_drawn(serve, visit):
    server = serve(metrics="127.0.0.1:0")
    visitor = visit(server)
    visitor.wait_for_picture()
    visitor.type("p")
    wait_for_rest(lambda: (server.metric("ttyscape_frame_seconds_count"), len(visitor.output)))
    visitor.type("p")
    visitor.wait_for_motion()


@pytest.mark.parametrize("ceiling, count", [("rate", 1), ("total_rate", 3)])
def test_a_ceiling_holds(serve, visit, ceiling, count):
    server = serve(**{ceiling: 800})
    started = time.monotonic()
    visitors = [visit(server, 120, 40) for _ in range(count)]
    for visitor in visitors:
        visitor.wait_for_frames(40)
    sent = sum(len(visitor.output) for visitor in visitors)
    assert sent < 100_000 * (time.monotonic() - started + 0.5)


def test_a_terminal_that_stops_answering_is_let_go(server, visit):
    visitor = visit(server)
    visitor.wait_for_frames(10)
    visitor.answer_delay = None
    server.reload(stall_seconds=1)
    visitor.assert_restored()
    server.wait_for_log(r"ended \(stalled\)")


@pytest.mark.skipif(SANITIZED, reason="sanitizers reserve all addresses")
def test_running_out_of_memory_ends_only_the_visit_that_asked(serve, visit):
    server = serve(env={"MALLOC_ARENA_MAX": "1"})
    bystander = visit(server)
    bystander.wait_for_motion()
    pid = server.process.pid
    with open(f"/proc/{pid}/statm") as sizes:
        mapped = int(sizes.read().split()[0]) * resource.getpagesize()
    usual = resource.prlimit(pid, resource.RLIMIT_AS)
    resource.prlimit(pid, resource.RLIMIT_AS, (mapped, usual[1]))

    greedy = visit(server)
    greedy.wait_for_picture()
    greedy.type("n")
    greedy.wait_for_text("out of memory")
    greedy.assert_restored()
    bystander.wait_for_motion()
    resource.prlimit(pid, resource.RLIMIT_AS, usual)
    visit(server).wait_for_motion()


def test_a_one_way_client_that_leaves_a_still_picture_is_noticed(serve, keep):
    server = serve(metrics="127.0.0.1:0")
    visitor = keep(ScriptedTelnet(server, b"", answer_delay=None))
    visitor.wait_for_frames()
    visitor.type("p")
    wait_for_rest(lambda: server.metric("ttyscape_frame_seconds_count"))
    visitor.close()
    wait_until(lambda: server.metric("ttyscape_connections") == 0, "the server to notice")


def test_the_menu_names_the_ssh_port_that_visitors_can_reach(serve, clients):
    server = serve(advertised_ssh_port=7022)
    visitor = clients.telnet(server)
    visitor.wait_for_picture()
    visitor.type("\t")
    visitor.wait_for_text("ssh -p 7022 fly@THIS-HOST")
