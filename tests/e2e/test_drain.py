"""SIGTERM with drain-seconds."""

import signal

import pytest

from harness.web import WebTerminal, get


def health(server):
    return [get(server.port(door), "/healthz").status for door in ("http", "metrics")]


def pause_a_run(player):
    """Under the help, a run stays under way for as long as a test needs."""
    player.wait_for_text("Press Space")
    player.type(" ?")
    player.wait_for_text("Esc closes")
    return player


def drain(server):
    server.process.terminate()
    server.wait_for_log("draining for up to")


def test_a_run_may_finish_while_others_are_sent_away(serve, clients, keep):
    server = serve(drain_seconds=600, metrics=0)
    player, watcher = pause_a_run(clients.ssh(server, user="run")), clients.telnet(server)
    watcher.wait_for_picture()
    assert health(server) == [200, 200]
    drain(server)
    assert health(server) == [503, 503]

    for newcomer in clients.telnet(server), clients.ssh(server), clients.dbclient(server):
        newcomer.wait_for_text("about to stop")
    browser = keep(WebTerminal(server.port("http")))
    browser.wait_for_end()
    assert browser.closed[0] == 1013 and "about to stop" in browser.closed[1]
    assert server.metric('ttyscape_refusals_total{reason="draining"}') == 4
    watcher.assert_restored()
    watcher.assert_has_shown("This server is stopping")

    player.wait_for_text(r"Last game: this server stops in 5\d\d s")
    player.type("?")
    player.assert_restored()
    player.assert_has_shown("runs again")
    assert server.wait_for_exit() == 0
    assert "stopping: drained" in server.log


def test_the_deadline_ends_a_game_with_a_goodbye(serve, clients):
    server = serve(drain_seconds=1)
    player = pause_a_run(clients.ssh(server, user="run"))
    drain(server)
    player.wait_for_text("shutting down. Goodbye")
    player.assert_restored()
    assert server.wait_for_exit() == 0
    assert "stopping: drain-seconds passed" in server.log


@pytest.mark.parametrize("drains_first, number", [(False, signal.SIGINT), (True, signal.SIGTERM)])
def test_ctrl_c_or_a_second_signal_does_not_wait(serve, clients, drains_first, number):
    server = serve(drain_seconds=600)
    player = pause_a_run(clients.ssh(server, user="run"))
    if drains_first:
        drain(server)
    server.process.send_signal(number)
    player.assert_restored()
    assert server.wait_for_exit() == 0
