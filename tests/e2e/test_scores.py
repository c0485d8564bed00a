"""Saving scores over real ssh, and `ttyscape scores` beside a running server."""

import concurrent.futures
import contextlib
import json
import re
import sqlite3
import time

import pytest

from harness import PATIENCE, wait_until
from harness.web import WebTerminal, get

PROMPT = r"Your nickname: \S*_"

# On this course, a jump in each of these stretches of metres passes 100 m.
COURSE, JUMPS = 5, (range(34, 39), range(55, 62))


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, tmp_path):
    """The URL of an empty store of each kind."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").url
    return f"sqlite:{tmp_path}/state/scores.db"


def play_until_asked(terminal):
    """Runs COURSE as far as the nickname prompt, and again if a busy machine spoils a jump. It goes
    by the screen, since a game that is held up falls behind the clock."""
    def play():
        if running := re.search(r" (\d+) m$", terminal.screen.text(rows=1)):
            presses = any(int(running[1]) in stretch for stretch in JUMPS)
        elif re.search(PROMPT, text := terminal.screen.text()):
            return True
        else:
            presses = "Press Space" in text or "Space runs again" in text
        if presses:
            terminal.type(" ")
            time.sleep(0.6)  # so that a stretch has one jump, and an ending the lull that it needs
        return False

    terminal.wait_until(play, "a high score")


def all_play_until_asked(terminals):
    with concurrent.futures.ThreadPoolExecutor() as threads:
        list(threads.map(play_until_asked, terminals))


def play_and_name(terminal, nickname):
    play_until_asked(terminal)
    terminal.type(f"\x15{nickname}\r")


def saved_score(terminal, nickname):
    """As the ending's board shows it. All here have three digits, so fewer are half drawn."""
    terminal.wait_for_text("Score saved")
    return int(terminal.wait_for_text(rf"\d {nickname} +(\d{{3}})")[1])


def board(clients, server, **who):
    """What `ssh HOST scores` prints."""
    return clients.capture(clients.ssh_command(server, command="scores", **who), check=True).stdout


def exported(commands, store, *words):
    return json.loads(commands.output("scores export --store", store, *words))["runs"]


@pytest.fixture
def one_day():
    """Today's board empties at midnight UTC, so a test that reads it waits for that to pass."""
    left = -time.time() % 86400
    if left < 2 * PATIENCE:
        time.sleep(left)


def test_a_saved_score_survives_kill_9_and_replays_to_the_same_score(
        serve, clients, commands, store, one_day):
    server = serve(seed=COURSE, store=store)
    player = clients.ssh(server, user="secretlogin")
    play_and_name(player, "ada")
    score = saved_score(player, "ada")
    server.kill()

    server = serve(seed=COURSE, store=store)
    assert len(re.findall(rf"1 +ada +{score} +{COURSE}\n", board(clients, server))) == 2
    row = {"name": "ada", "score": score, "seed": str(COURSE)}
    assert json.loads(get(server.port("http"), "/scores.json").body)["run"]["all_time"] == [row]
    [run] = exported(commands, store)
    assert (run["nickname"], run["score"], run["seed"]) == ("ada", score, str(COURSE))
    assert bytes.fromhex(run["inputs"])
    commands.output("scores copy --to sqlite:copy.db --store", store)
    stored = b"".join(file.read_bytes() for file in server.state_dir.parent.glob("**/*.db"))
    assert b"ada" in stored and b"secretlogin" not in stored and b"127.0.0.1" not in stored

    watcher = clients.ssh(server, user="watch")
    watcher.wait_for_text(f"replay +ada, .*seed {COURSE}")
    watcher.wait_for_text(rf"(?s)\A[^\n]* {score} m *\n.*ada [a-z, ]+\.")


def test_a_nickname_that_arrives_with_the_hang_up_is_kept(serve, clients, keep):
    server = serve(seed=COURSE)
    player = keep(WebTerminal(server.port("http"), scene="run"))
    play_until_asked(player)
    with server.held():
        player.type("\x15ada")
        player.socket.send_close()
    assert " ada " in wait_until(lambda: re.search(rf".* {COURSE}\n", board(clients, server)),
                                 "the score")[0]


def test_a_key_keeps_its_nickname_and_a_guest_cannot_take_it(serve, clients, store):
    server, key = serve(seed=COURSE, store=store), clients.make_key()
    holder_and_guest = clients.ssh(server, user="me", key=key), clients.ssh(server, user="run")
    all_play_until_asked(holder_and_guest)
    for player in holder_and_guest:
        player.type("\x15ada\r")
        player.wait_for_text("Score saved")
    server.stop()

    server = serve(seed=COURSE, store=store)
    best = clients.ssh(server, user="me", key=key).wait_for_text(r"ada, your best is (\d+) m")[1]
    assert f"You are ada, and your best is {best}." in board(clients, server, user="me", key=key)
    assert "You are" not in board(clients, server, user="me", key=clients.make_key("other"))
    assert set(re.findall(r"\d +(ada\S*)", board(clients, server))) == {"ada", "ada?"}


def test_a_score_at_its_prompt_is_saved_however_the_visit_ends(serve, clients, commands):
    server, store = serve(seed=COURSE), "sqlite:state/scores.db"
    players = {name: clients.ssh(server, user="run") for name in ("hasty", "cut", "silent")}
    all_play_until_asked(players.values())
    players["hasty"].type("hasty\rq")
    players["hasty"].assert_restored()
    for name in "cut", "silent":
        players[name].type(name)
        players[name].wait_for_text(name + "_")
    players["cut"].process.kill()
    players["silent"].answer_delay = None
    server.stop()
    assert {run["nickname"] for run in exported(commands, store)} == set(players)


def test_watch_shows_a_run_that_is_under_way(server, clients):
    watcher = clients.ssh(server, user="watch")
    watcher.wait_for_text("nobody is running")
    runner = clients.ssh(server, "-t", user="run", command="run hills")
    runner.wait_for_text("Press Space")
    runner.type(" ")
    runner.wait_for_text("runs again")

    def live_distances():
        return {distance for text in watcher.past_texts()
                if re.search("live +A guest, seed hills", text)
                for distance in re.findall(r"^.*?(\d+) m\b", text)}

    watcher.wait_until(lambda: len(live_distances()) > 2, "the live run to move")


def test_a_damaged_store_is_reported_and_left_alone_and_play_goes_on(
        serve, clients, commands, tmp_path):
    file, damage = tmp_path / "damaged.db", b"not a database\n" * 500
    file.write_bytes(damage)
    server = serve(seed=COURSE, store=f"sqlite:{file}")
    server.wait_for_log("damaged.db: the file is damaged")
    player = clients.ssh(server, user="run")
    play_and_name(player, "ada")
    player.wait_for_text("Not saved yet")
    assert "damaged" in commands.refusal(1, "scores --store sqlite:damaged.db")
    assert file.read_bytes() == damage

    file.rename(tmp_path / "aside.db")
    player.wait_for_text("Score saved")
    server.wait_for_log("scores can be saved again")
    assert " ada " in board(clients, server)


def test_a_limit_on_file_size_does_not_end_the_server(serve, clients):
    server = serve(wrapper=["prlimit", "--fsize=8192:unlimited"])
    server.wait_for_log("scores.db: File too large")
    assert clients.capture(clients.ssh_command(server, command="scores")).returncode == 1
    clients.capture(["prlimit", "--fsize=unlimited", "--pid", server.process.pid], check=True)
    assert "no scores yet" in board(clients, server)


@pytest.fixture
def filled(serve, clients, commands, store, tmp_path):
    """A running server with runs 1 to 4 in its store, all saved on 2 January 1970."""
    server = serve(store=store)
    board(clients, server)
    commands.output("scores copy --to sqlite:runs.db --store", store)
    with contextlib.closing(sqlite3.connect(tmp_path / "runs.db")) as database, database:
        for number, (game, name, score) in enumerate(
                [("run", "ada", 900), ("run", "ada", 200), ("run", 'b"b', 500),
                 ("snake", "ada", 7)], 1):
            database.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, 1, 60, 3, 86400, 1, ?)",
                             (number, game, "guest:" + name, name, score, f"seed {number}", number))
            database.execute("INSERT INTO replays VALUES (?, x'00ff10')", (number,))
    commands.output("scores copy --store sqlite:runs.db --to", store)
    return server


def listed(commands, store, *words):
    """The score in each row."""
    lines = commands.output("scores list --store", store, *words).decode().splitlines()
    return [int(line.split()[3]) for line in lines[1:]]


def test_list_shows_each_players_best_or_all_of_one_players_runs(filled, store, commands):
    assert listed(commands, store) == [900, 500, 7]
    assert listed(commands, store, "--limit", 1) == [900, 7]
    assert listed(commands, store, "ADA", "--game", "Run") == [900, 200]
    assert "no scene 'runner'" in commands.refusal(2, "scores --game runner --store", store)
    assert "hop keeps no scores" in commands.refusal(2, "scores --game hop --store", store)
    assert commands.output("scores --today --store", store) == b"no scores\n"


def test_export_holds_whole_replays(filled, store, commands, tmp_path):
    assert exported(commands, store, "--id", 3) == [
        {"id": 3, "game": "run", "nickname": 'b"b', "signed_in": False, "score": 500, "rules": 1,
         "seed": "seed 3", "saved": "1970-01-02T00:00:00Z", "ticks": 60, "inputs": "00ff10"}]
    assert exported(commands, store, "nobody") == []
    commands.output("scores export -o all.json --store", store)
    runs = json.loads((tmp_path / "all.json").read_text())["runs"]
    assert [run["id"] for run in runs] == [1, 3, 2, 4]


def test_the_running_server_shows_a_removal_at_once(filled, store, commands, clients):
    assert "900" in board(clients, filled)
    assert commands.output("scores remove --id 1 --store", store) == b"removed 1 run\n"
    assert re.search(r"2 +ada +200", board(clients, filled))
    assert commands.output("scores remove ada --store", store) == b"removed 2 runs\n"
    assert "ada" not in board(clients, filled)
    assert "no run matches" in commands.refusal(1, "scores remove ada --store", store)


@pytest.mark.parametrize("words", [[], [""], ["--game", "run"], ["--id", "0"], ["a", "--game", ""]])
def test_remove_never_guesses_what_to_remove(commands, words):
    assert commands.refusal(2, "scores remove", *words)


def test_the_store_is_found_by_the_settings_of_serve(filled, store, commands, tmp_path):
    (tmp_path / "a.ini").write_text(f"store = {store}\n")
    assert b"900" in commands.output("scores --config a.ini")
    assert b"900" in commands.output("scores", env={"TTYSCAPE_STORE": store})


def test_a_missing_store_is_named_and_is_not_made(commands, tmp_path):
    assert re.match(rb"no scores: .*scores\.db", commands.output("scores --state-dir ."))
    assert "scores.db: No such file" in commands.refusal(1, "scores export --state-dir . -o a")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("url", ["sqlite://scores.db", "sqlite:///scores.db", "sqlite:~/scores.db"])
def test_a_path_that_would_not_mean_what_it_seems_to_is_refused(commands, url):
    assert "no // or ~" in commands.refusal(2, "scores --store", url)
