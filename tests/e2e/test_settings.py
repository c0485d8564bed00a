"""Settings from flags, variables and the INI file, and reloading them."""

import signal

import pytest

from harness.scripted import ScriptedTelnet

FILE = "# mine\n[serve]\nfps = 24\nmax-sessions = 50\nseed = blue hills\n"


def test_only_loopback_is_served_by_default(commands):
    settings = commands.settings()
    assert [settings[door] for door in ("telnet", "ssh", "metrics")] == [
        "127.0.0.1:2323", "127.0.0.1:2222", "off"]


def test_public_moves_doors_that_name_no_address_and_never_the_metrics(commands):
    settings = commands.settings("--public", "--ssh=127.0.0.2:22", "--metrics=9", "--http=off")
    assert [settings[door] for door in ("telnet", "ssh", "metrics")] == [
        "[::]:2323", "127.0.0.2:22", "127.0.0.1:9"]
    assert commands.settings("--ssh=22", env={"TTYSCAPE_PUBLIC": "Yes"})["ssh"] == "[::]:22"
    assert commands.settings("--ssh=22", env={"TTYSCAPE_PUBLIC": "0"})["ssh"] == "127.0.0.1:22"


def test_flags_win_then_variables_then_the_file(commands, tmp_path):
    (tmp_path / "my.ini").write_text("fps = 1\nrate = 1\nmax-sessions = 1\n")
    settings = commands.settings("--fps=3", env={
        "TTYSCAPE_CONFIG": "my.ini", "TTYSCAPE_FPS": "2", "TTYSCAPE_MAX_SESSIONS": "2",
        "TTYSCAPE_RATE": "", "TTYSCAPE_BUILD": "not a setting"})
    assert (settings["fps"], settings["max-sessions"], settings["rate"]) == ("3", "2", "1")


def test_spaces_and_crlf_around_a_flag_or_a_variable_are_dropped(commands):
    settings = commands.settings("--drain-seconds", " 120\r", env={
        "TTYSCAPE_STORE": "postgresql://db/scores\r", "TTYSCAPE_PUBLIC": "yes \r",
        "TTYSCAPE_PROXY_FROM": " None\r", "TTYSCAPE_FORWARDED_FROM": "10.0.0.1,, ::1,\r",
        "TTYSCAPE_FPS": "\r"})
    assert settings == commands.settings(
        "--drain-seconds=120", "--store=postgresql://db/scores", "--public",
        "--forwarded-from=10.0.0.1,::1")


def test_each_number_reaches_its_own_setting(commands):
    defaults = commands.settings()
    numbers = {name: str(int(value) + 1) for name, value in defaults.items() if value.isdigit()}
    assert len(numbers) > 10
    for name, value in numbers.items():
        assert commands.settings(f"--{name}={value}") == {**defaults, name: value}


def test_a_bad_variable_is_named_and_a_mistyped_one_gets_a_warning(commands):
    message = commands.refusal(2, "serve --check", env={"TTYSCAPE_FPS": "fast"})
    assert message.startswith("ttyscape: TTYSCAPE_FPS: 'fast'")
    done = commands.run("serve --check", env={"TTYSCAPE_MAX_SESION": "5"})
    assert done.returncode == 0
    assert "TTYSCAPE_MAX_SESION; did you mean the setting 'max-sessions'?" in done.stderr


def test_the_state_folder_follows_systemd_then_xdg_then_home(commands, tmp_path):
    def folder(**env):
        return commands.settings(env=env)["state-dir"]

    assert folder(STATE_DIRECTORY="/a:/b", XDG_STATE_HOME="/x") == "/a"
    assert folder(XDG_STATE_HOME="/x") == "/x/ttyscape"
    assert folder(XDG_STATE_HOME="relative") == f"{tmp_path}/.local/state/ttyscape"
    assert not (tmp_path / ".local").exists()


def test_the_state_folder_is_made_private(serve, tmp_path):
    serve(state_dir=None)
    assert (tmp_path / ".local/state/ttyscape").stat().st_mode & 0o777 == 0o700


def test_systemds_configuration_folder_may_hold_a_file(commands, tmp_path):
    env = {"CONFIGURATION_DIRECTORY": str(tmp_path)}
    assert commands.settings(env=env)["fps"] == "30"
    (tmp_path / "ttyscape.ini").write_text(FILE)
    assert commands.settings(env=env)["fps"] == "24"


@pytest.mark.parametrize("text", [
    FILE,
    FILE.replace("\n", "\r\n"),
    FILE.replace("\n", "\r"),
    "\ufeff" + FILE,
    FILE.upper().replace("-", "_"),
    FILE.replace("\n", "  \n\n\t "),
    FILE.replace(" = ", ":").rstrip(),
    FILE.replace("\n", " # why\n"),
    FILE.replace("\n", " ; why\n"),
    FILE.replace("blue hills", '"blue hills" # why').replace("24", "'24'"),
    FILE.replace("mine", "x" * 5000 + " rate = 1"),
], ids=["plain", "crlf", "cr", "bom", "capitals", "blanks", "colons", "hash", "semicolon", "quotes",
        "long comment"])
def test_a_file_may_be_written_in_many_ways(commands, tmp_path, text):
    (tmp_path / "my.ini").write_bytes(text.encode())
    assert commands.settings("--config=my.ini") == {
        **commands.settings(), "fps": "24", "max-sessions": "50", "seed": "blue hills"}


def test_a_list_goes_on_in_indented_lines_after_a_comma(commands, tmp_path):
    ranges = [f"2001:db8:{number:x}::/48" for number in range(1, 65)]
    (tmp_path / "my.ini").write_text(
        "proxy-from = " + ", ; why = this\r\n\t".join(ranges) + ",\n  fps = 24\n"
        "http-origins = https://a.org,\n  # and\n  'https://b.org' # why\n")
    assert commands.settings("--config=my.ini") == commands.settings(
        "--proxy-from", " ".join(ranges), "--fps=24", "--http-origins=https://a.org, https://b.org")


@pytest.mark.parametrize("text, message", [
    ("proxy-from = ::1,\n  ::2\npublic\n", "my.ini:3: write 'key = value'"),
    ("proxy-from = ::1,\n  ::2\nfps = x\n", "my.ini:3: fps: 'x'"),
    ("proxy-from = ::1,\n  db\n", "my.ini:1: proxy-from: 'db' is not an address"),
    ("proxy-from = ::1,\n" + "  ::1,\n" * 1000, "the value is longer than 4095 bytes"),
], ids=["malformed", "next key", "entry", "long"])
def test_a_fault_in_or_after_a_broken_list_names_its_line(commands, tmp_path, text, message):
    (tmp_path / "my.ini").write_text(text)
    assert message in commands.refusal(2, "serve --check", "--config=my.ini")


@pytest.mark.parametrize("line, message", [
    ("max-per-adress = 5", "unknown key 'max-per-adress'; did you mean 'max-per-address'?"),
    ("colour = red", "unknown key 'colour'; 'ttyscape serve --help' lists"),
    ("config = other.ini", "unknown key 'config'"),
    ("total-rate = 100,000", "total-rate: '100,000' is not a whole number; use digits alone"),
    ("workers = 0", "workers: 0 is out of range; use 1 to 256"),
    ("public = ture", "did you mean true?"),
    ("public", "write 'key = value'"),
    ("[serve", "write 'key = value'"),
    ("FPS = 25", "'fps' is already set on line 3"),
    ("rate =", "'rate' has no value"),
    ('state-dir = "/srv', "closing quote"),
    ("state-dir = ~/state", "only a shell expands '~'"),
    ("state-dir =\u00a0/srv", "no-break space"),
    ("state-dir = /" + "x" * 300, "the line is longer than 197 characters"),
])
def test_a_fault_names_the_file_the_line_and_the_fix(commands, tmp_path, line, message):
    (tmp_path / "my.ini").write_bytes(f"{FILE}{line}\nalso = wrong\n".encode())
    error = commands.refusal(2, "serve --check", "--config=my.ini")
    assert error.startswith("ttyscape: my.ini:6: ") and message in error


@pytest.mark.parametrize("name, message", [
    ("missing.ini", "No such file"), (".", "Is a directory"), ("wide.ini", "save it as UTF-8"),
    ("huge.ini", "larger than 256 KB")])
def test_an_unreadable_file_names_the_cause(commands, tmp_path, name, message):
    (tmp_path / "wide.ini").write_text(FILE, encoding="utf-16")
    (tmp_path / "huge.ini").write_text("#\n" * 200_000)
    error = commands.refusal(2, "serve --check", "--config", name)
    assert error.startswith(f"ttyscape: cannot read {name}: ") and message in error


def test_sighup_applies_limits_and_keeps_visitors(serve, keep, tmp_path):
    config = tmp_path / "my.ini"
    config.write_text("max-sessions = 1\n")
    server = serve(config=config, workers=None)
    first = keep(ScriptedTelnet(server))
    first.wait_for_frames()
    keep(ScriptedTelnet(server)).wait_for_text("full")

    config.write_text("max-sessions = 2\nworkers = 255\n")
    server.process.send_signal(signal.SIGHUP)
    server.wait_for_log("reloaded")
    assert "max-sessions is now 2" in server.log
    assert "the change to workers needs a restart" in server.log
    keep(ScriptedTelnet(server)).wait_for_frames()
    first.wait_for_frames()


def test_a_bad_file_at_sighup_changes_nothing(serve, keep, tmp_path):
    config = tmp_path / "my.ini"
    config.write_text("max-sessions = 1\n")
    server = serve(config=config)
    config.write_text("max-sessions = 2\nfps = \x1b[2J\n")
    server.process.send_signal(signal.SIGHUP)
    server.wait_for_log(r"error: kept the old settings: .*my\.ini:2: fps: '\\x1b\[2J'")
    keep(ScriptedTelnet(server)).wait_for_frames()
    keep(ScriptedTelnet(server)).wait_for_text("full")
