"""Two nodes and PostgreSQL behind real HAProxy, which runs deploy/cluster/haproxy.cfg."""

import concurrent.futures
import re
import socket

import pytest

from harness import HOST, wait_until
from harness.balancer import DOORS, Balancer, NameServer
from harness.scripted import ScriptedTelnet
from harness.web import WebTerminal, get
from test_drain import drain, pause_a_run
from test_scores import COURSE, board, play_and_name, play_until_asked, saved_score

NODE_ADDRESSES = ["127.0.23.1", "127.0.23.2"]
VISITOR, OTHER_VISITOR = "127.0.0.7", "127.0.0.8"


@pytest.fixture
def cluster(tmp_path, serve, postgres, clients, keep):
    """cluster(**options) returns the balancer and its nodes."""
    def start(**options):
        key, nodes = clients.make_key("host_key"), []
        for address in NODE_ADDRESSES:
            doors = {door: f"{address}:{nodes[0].port(door) if nodes else 0}" for door in DOORS}
            nodes.append(serve(state_dir=tmp_path / address, host_key=key, store=postgres.url,
                               proxy_from=HOST, seed=COURSE, **doors, **options))
        balancer = keep(Balancer(tmp_path, keep(NameServer(NODE_ADDRESSES)), nodes[0]))
        balancer.wait_for_nodes(len(nodes))
        return balancer, nodes
    return start


def node_that_logs(nodes, text):
    return wait_until(lambda: next((node for node in nodes if text in node.log), None), text)


def players_at_every_door(balancer, clients, keep):
    by_telnet = clients.telnet(balancer)
    by_telnet.wait_for_picture()
    by_telnet.type("\t\x1b[B\r")
    return {"tess": by_telnet, "sam": clients.ssh(balancer, user="run"),
            "wen": keep(WebTerminal(balancer.port("http"), scene="run"))}


def saved_scores(players):
    """They all play at once. Returns their scores by nickname."""
    def play(nickname):
        play_and_name(players[nickname], nickname)
        return str(saved_score(players[nickname], nickname))

    with concurrent.futures.ThreadPoolExecutor() as threads:
        return dict(zip(players, threads.map(play, players)))


def scores_on_board(clients, balancer):
    return dict(re.findall(rf"\d +([a-z]+) +(\d+) +{COURSE}\n", board(clients, balancer)))


def test_one_board_and_one_host_key_outlast_a_node_and_the_database(
        cluster, postgres, clients, keep):
    balancer, nodes = cluster()
    # The client trusts the first key that it sees, and then no other.
    for _ in nodes:
        clients.ssh(balancer, user="snake").wait_for_frames()
    for node in nodes:
        node.wait_for_log("began: ssh")

    scores = saved_scores(players_at_every_door(balancer, clients, keep))
    for node in nodes:
        node.wait_for_log(r"began: (telnet|\w+ from \S+ run)")
        assert scores_on_board(clients, balancer) == scores

    nodes[0].kill()
    postgres.restart(crash=True)
    scores |= saved_scores({nickname + "two": player for nickname, player in
                            players_at_every_door(balancer, clients, keep).items()})
    assert scores_on_board(clients, balancer) == scores
    page = get(balancer.port("http"), "/scores.json").body.decode()
    assert all(f'"{nickname}"' in page for nickname in scores)


def test_visitors_keep_their_own_addresses_limits_and_terminals(cluster, clients, keep):
    balancer, nodes = cluster(max_per_address=1, connects_per_minute=5)
    for _ in nodes:
        keep(ScriptedTelnet(balancer, source=VISITOR)).wait_for_frames()
    keep(ScriptedTelnet(balancer, source=VISITOR)).wait_for_text("too many connections")
    browser = keep(WebTerminal(balancer.port("http"), source=VISITOR))
    browser.wait_for_end()
    assert "too many connections" in browser.closed[1]
    keep(WebTerminal(balancer.port("http"), source=OTHER_VISITOR)).wait_for_frames()
    for node in nodes:
        node.wait_for_log(f"telnet from {VISITOR},")
    node_that_logs(nodes, f"http from {OTHER_VISITOR},")

    # It answers no query, so only telnet's options can bring its size and its type.
    telnet = clients.telnet(balancer, cols=100, rows=30, answer_delay=None,
                            env={"TERM": "xterm-direct"})
    telnet.wait_for_picture()
    telnet.wait_until(lambda: b"8;2;" in telnet.output, "true colour")
    telnet.resize(60, 20)
    telnet.wait_for_picture()
    telnet.type("\x03")
    telnet.assert_restored()

    # It ends its input and goes on watching. HAProxy would drop it if that came before it had
    # begun to call a node, so it waits for the greeting.
    one_way = keep(ScriptedTelnet(balancer, b"", source="127.0.0.9"))
    one_way.wait_until(lambda: one_way.wire, "the greeting")
    one_way.socket.shutdown(socket.SHUT_WR)
    one_way.wait_for_frames(10)
    assert not any(re.search(rf"refused \w+ {HOST}", node.log) for node in nodes)


def test_a_draining_node_keeps_its_run_and_its_waiting_score_and_others_serve(
        cluster, postgres, clients):
    balancer, nodes = cluster(drain_seconds=600, metrics=0)
    scorer = clients.ssh(balancer, user="run")
    play_until_asked(scorer)
    leaving = node_that_logs(nodes, "began")

    def start_runner_there():
        runner = pause_a_run(clients.ssh(balancer, user="run"))
        return leaving.metric("ttyscape_visits_total") == 2 and runner
    runner = wait_until(start_runner_there, "a runner on the same node")

    postgres.stop()
    drain(leaving)
    balancer.wait_for_nodes(1)
    for _ in nodes:
        clients.telnet(balancer).wait_for_picture()
    assert "telnet" not in leaving.log.split("draining")[1]

    runner.wait_for_text("Last game")
    scorer.type("\x15ada\r")
    runner.type("?")
    for player, last_words in (scorer, "Not saved yet"), (runner, "runs again"):
        player.assert_restored()
        player.assert_has_shown(last_words)
    assert "stopping" not in leaving.log

    postgres.start()
    assert leaving.wait_for_exit() == 0
    assert list(scores_on_board(clients, balancer)) == ["ada"]
