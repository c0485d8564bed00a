"""Scores in PostgreSQL: outages, secrets, and copying. test_scores.py runs on it too."""

import json
import os
import re

import pytest

from harness import HOST, wait_until
from harness.postgres import PASSWORD, USER
from harness.relay import Relay
from test_scores import COURSE, board, exported, play_and_name, play_until_asked

WAITING = "ttyscape_scores_waiting"


def leave_waiting(state_dir, number, nickname, score, **fields):
    """Writes a waiting score as a stopped server leaves it, which is quicker than playing."""
    heading = {"store_is_named": False, "key": "", "played_at": 86400 + number, "game": "run",
               "nickname": nickname, "seed": str(number), "score": score, "rules": 1, "ticks": 60,
               "input_size": 3, **fields}
    file = state_dir / "waiting" / f"{number:032x}"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(json.dumps(heading).encode() + b"\n\x00\xff\n")
    return file


def wait_until_saved(server):
    wait_until(lambda: not server.metric(WAITING), "the waiting scores to be saved")


def test_scores_wait_while_the_database_is_down_and_a_player_who_stays_is_told(
        postgres, serve, clients):
    postgres.stop()
    server = serve(seed=COURSE, store=postgres.url, metrics=0)
    server.wait_for_log("scores cannot be read, and play goes on: .*Connection refused")
    player = clients.ssh(server, user="run")
    play_and_name(player, "ada")
    player.wait_for_text("Not saved yet, but will be")
    assert server.metric(WAITING) == 1

    postgres.start()
    player.wait_for_text("(?s)Score saved.*Your score is saved now")
    assert postgres.query("SELECT nickname FROM runs") == "ada"
    assert server.metric(WAITING) == 0
    wait_until(lambda: not list((server.state_dir / "waiting").iterdir()), "its file to go")

    postgres.restart(crash=True)
    assert " ada " in board(clients, server)
    assert PASSWORD not in server.log


def test_a_server_that_stops_while_the_database_hangs_saves_at_its_next_start(
        postgres, serve, clients, commands, keep):
    relay = keep(Relay(postgres.port))
    server = serve(seed=COURSE, store=postgres.url_at(relay.port))
    player = clients.ssh(server, user="run")
    play_until_asked(player)
    player.type("ada")
    player.wait_for_text("ada_")
    relay.is_silent = True
    server.stop()
    assert "for the next start: 1" in server.log
    assert postgres.query("SELECT count(*) FROM runs") == "0"

    wait_until_saved(serve(store=postgres.url, metrics=0))
    [run] = exported(commands, postgres.url)
    assert run["nickname"] == "ada" and run["score"] > 100 and run["inputs"]


def test_a_score_waits_for_a_lost_database_to_be_restored(
        postgres, serve, clients, commands, tmp_path):
    leave_waiting(tmp_path / "state", 1, "old", 50)
    server = serve(seed=COURSE, store=postgres.url, metrics=0)
    wait_until_saved(server)
    postgres.dump()
    postgres.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public")

    player = clients.ssh(server, user="run")
    play_and_name(player, "ada")
    player.wait_for_text("Not saved yet, but will be")
    server.wait_for_log("its tables have gone")
    postgres.restore()
    wait_until_saved(server)
    assert [run["nickname"] for run in exported(commands, postgres.url)] == ["ada", "old"]


def test_commands_say_that_they_left_out_runs_with_no_replay(postgres, serve, commands, tmp_path):
    for number in 1, 2, 3:
        leave_waiting(tmp_path / "state", number, f"ada{number}", 50)
    wait_until_saved(serve(store=postgres.url, metrics=0))
    postgres.query("DELETE FROM replays WHERE run > 1")
    for action in "list", "export", "copy --to sqlite:copy.db":
        result = commands.run(f"scores {action} --store", postgres.url)
        assert result.returncode == 0 and "replays are missing: 2" in result.stderr


@pytest.fixture
def hung_url(postgres, keep):
    """A database that never answers, and that libpq waits on for ever."""
    relay = keep(Relay(postgres.port))
    relay.is_silent = True
    return postgres.url_at(relay.port) + "?connect_timeout=0"


def test_neither_serve_nor_play_is_kept_by_a_database_that_never_answers(serve, clients, hung_url):
    server, player = serve(store=hung_url), clients.play("run", env={"TTYSCAPE_STORE": hung_url})
    player.wait_for_text("Press Space")
    player.type("q")
    server.stop()
    player.assert_restored()
    assert "not waiting for the store" in server.log


def test_a_score_behind_a_hung_database_survives_kill_9_and_play_leaves_it_alone(
        postgres, serve, clients, hung_url):
    server = serve(seed=COURSE, store=hung_url)
    player = clients.ssh(server, user="run")
    play_and_name(player, "ada")
    player.wait_for_text("Not saved yet, but will be")
    server.kill()

    local = clients.play("run", "--state-dir", server.state_dir)
    local.wait_for_text("Press Space")
    local.type("q")
    local.assert_restored()
    serve().wait_for_log("it needs a store named by --store")
    wait_until_saved(serve(store=postgres.url, metrics=0))
    assert postgres.query("SELECT nickname FROM runs") == "ada"


def test_a_hung_database_is_given_up_on_and_used_again(postgres, serve, clients, keep):
    relay = keep(Relay(postgres.port))
    server = serve(store=postgres.url_at(relay.port))
    board(clients, server)
    relay.is_silent = True
    ask = clients.ssh_command(server, command="scores")
    assert "cannot be read just now" in clients.capture(ask).stdout
    server.wait_for_log("the server does not answer")
    relay.is_silent = False
    wait_until(lambda: not clients.capture(ask).returncode, "the boards")


def test_a_commit_whose_answer_is_lost_is_not_made_twice(postgres, serve, clients, keep, tmp_path):
    board(clients, serve(store=postgres.url))
    relay = keep(Relay(postgres.port))
    relay.cuts_commit = True
    leave_waiting(tmp_path / "state", 1, "ada", 30)
    wait_until_saved(serve(store=postgres.url_at(relay.port), metrics=0))
    assert relay.cuts == 1
    assert postgres.query("SELECT id, last_value FROM runs, runs_id_seq") == "1|1"


def test_a_damaged_waiting_score_is_reported_and_holds_up_no_other(postgres, serve, tmp_path):
    state = tmp_path / "state"
    faults = [{"input_size": 4}, {"input_size": 2}, {"ticks": -1}, {"rules": 2**32}, {"game": ""},
              {"key": "guest:bob"}]
    files = [leave_waiting(state, number, "ada", 30, **fault)
             for number, fault in enumerate(faults)]
    os.mkfifo(state / "waiting" / ("f" * 32))
    (state / "waiting" / "notes.txt").write_text("not a score")
    leave_waiting(state, len(faults), "bob", 20)
    server = serve(store=postgres.url, metrics=0)
    server.wait_for_log(f"{files[0].name}: it is damaged")
    wait_until_saved(server)
    assert postgres.query("SELECT nickname FROM runs") == "bob"
    assert all(file.exists() for file in files)


def test_scores_go_to_postgres_and_back_whole_and_only_once(postgres, serve, commands, tmp_path):
    leave_waiting(tmp_path / "state", 1, "ada", 2**32 - 1, key="aa")
    leave_waiting(tmp_path / "state", 2, "ada", 20)
    wait_until_saved(serve(metrics=0))
    there = ["--state-dir", "state", "--to", postgres.url]
    assert commands.output("scores copy", *there).decode().splitlines() == [
        "runs: 2 copied, 0 there already", "signed-in players: 1 copied, 0 there already"]
    assert b"runs: 0 copied, 2 there already" in commands.output("scores copy", *there)
    commands.output("scores copy --to sqlite:back.db --store", postgres.url)
    runs = exported(commands, "sqlite:state/scores.db")
    assert [(run["nickname"], run["signed_in"]) for run in runs] == [("ada", True), ("ada?", False)]
    assert runs == exported(commands, postgres.url) == exported(commands, "sqlite:back.db")


@pytest.mark.parametrize("words", ["copy", "copy --to x.db", "copy ada --to sqlite:x.db",
                                   "list --to sqlite:x.db"])
def test_copy_needs_a_whole_store_and_a_url(commands, words):
    assert re.search("--to|whole store", commands.refusal(2, "scores " + words))


def test_commands_make_no_tables_and_leave_another_programs_alone(postgres, commands, serve):
    assert b"no scores: no server has made" in commands.output("scores --store", postgres.url)
    postgres.query("CREATE TABLE players (shirt INTEGER)")
    serve(store=postgres.url).wait_for_log('relation "players" already exists')
    tables = postgres.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    assert tables == "players"


def test_a_password_file_and_a_unix_socket_work(postgres, commands, tmp_path):
    url = f"postgres:///{postgres.database}?host={postgres.folder}&port={postgres.port}&user={USER}"
    assert "no password supplied" in commands.refusal(1, "scores --store", url)
    file = tmp_path / "pass"
    file.write_text(f"*:*:*:{USER}:{PASSWORD}\n")
    file.chmod(0o600)
    assert b"no scores" in commands.output("scores --store", url, env={"PGPASSFILE": str(file)})


@pytest.mark.parametrize("url", [
    "postgresql://me:SECRET@{}/x", "postgres://me@{}/x?sslmode=disable&password=SECRET",
    "postgres://{}/x?p%61ssword=SECRET&sslpassword=SECRET", "postgres://me:SECRET%zz@{}/x",
    "postgres://me:SECRET@{}/x?nonsense=1", "postgres://me:a@SECRET@{}/x",
    "postgres://me:SECRET/a@{}/x", "postgres://{}?password=SECRET@a", "POSTGRES://me:SECRET@{}",
    "postgres://me:SECRET/x", "postgres://me@{}/x&password=SECRET",
    "postgres://me@{}/x;Password=SECRET"])
def test_no_message_shows_the_password(postgres_server, commands, url):
    postgres_server.start()
    url = url.format(f"{HOST}:{postgres_server.port}")
    for line in ["serve --check --store", "scores --store", "scores copy --to", "", "scores",
                 "serve --check", "scores --config", "scores --state-dir"]:
        result = commands.run(line, url)
        said = result.stdout.decode() + result.stderr
        assert said and "SECRET" not in said
