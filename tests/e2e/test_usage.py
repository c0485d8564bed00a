"""The command line, and the documents that must agree with it."""

import re
import socket
import subprocess

import pytest

from harness import BUILD, HOST, TOP

MADE = BUILD / "deploy"


def command_names(commands):
    names = re.findall(r"^  (\w+)  ", commands.output("--help").decode(), re.MULTILINE)
    assert {"serve", "play", "render", "encode", "scores"} <= set(names)
    return names


def options(commands, command):
    text = commands.output(command, "--help").decode()
    return re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE)


def completions(folder, line):
    script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _ttyscape; '
              'echo "${COMPREPLY[@]}"')
    words = ["bash", "-c", script, "-", MADE / "ttyscape.bash", "ttyscape", *line.split(" ")]
    return subprocess.check_output(words, text=True, cwd=folder).split()


def test_version_and_help(commands):
    assert re.fullmatch(r"ttyscape \d+\.\d+\.\d+\n", commands.output("--version").decode())
    for command in command_names(commands):
        text = commands.output(command, "--help")
        assert text == commands.output("help", command)
        assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("words, message", [
    ([], "name a command"),
    (["sevre"], "did you mean 'serve'?"),
    (["-version"], "did you mean '--version'?"),
    (["serve", "--check", "--pubilc"], "did you mean --public?"),
    (["serve", "--check", "--fps"], "--fps needs a value"),
    (["serve", "--check", "--fps", "0"], "--fps: 0 is out of range; use 1 to 120"),
    (["serve", "--check", "--rate", "2M"], "--rate: '2M' is not a whole number"),
    (["serve", "--check", "--telnet", "70000"], "--telnet: 70000 is out of range"),
    (["serve", "--check", "--ssh", "nowhere"], "--ssh: 'nowhere'"),
    (["serve", "--check", "--http", "nowhere"], "--http: 'nowhere'"),
    (["serve", "--check", "--http-origins", "example.org"], "'example.org' is not an origin"),
    (["serve", "--check", "--store", "mysql://db"], "--store: "),
    (["serve", "--check", "--telnet", "off", "--ssh", "off", "--http", "off"], "all off"),
    (["serve", "--check", "now"], "unexpected argument 'now'"),
    (["serve", "--check", "--fps", "1\n\x1b[2J"], "'1??[2J'"),
    (["play", "swim"], "there is no scene 'swim'"),
    (["play", "--seed", ""], "--seed: "),
])
def test_wrong_usage_gets_one_line(commands, words, message):
    assert message in commands.refusal(2, "", *words)


def test_output_that_cannot_be_written_is_a_failure(commands):
    with open("/dev/full", "w") as full:
        assert "No space left" in commands.refusal(1, "--help", stdout=full)


@pytest.mark.parametrize("door", ["telnet", "ssh", "metrics"])
def test_a_busy_port_gets_one_line(commands, door):
    with socket.create_server((HOST, 0)) as taken:
        port = taken.getsockname()[1]
        message = commands.refusal(
            1, f"serve --telnet=0 --ssh=0 --http=0 --metrics=0 --{door}={port}")
    assert f"cannot listen on {HOST}:{port}: Address already in use" in message


@pytest.mark.parametrize("folder", ["file", "file/state"])
def test_an_unusable_state_folder_gets_one_line(commands, tmp_path, folder):
    (tmp_path / "file").touch()
    message = commands.refusal(1, "serve", "--telnet=0", "--ssh=0", "--http=0",
                               "--state-dir", folder)
    assert f"state folder {folder}: Not a directory" in message


def test_the_manual_page_is_sound_and_has_every_option(commands):
    done = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", MADE / "ttyscape.1"],
                          capture_output=True, text=True, check=True)
    assert done.stderr == ""
    for command in command_names(commands):
        section = done.stdout.split(f"\n   ttyscape {command} [")[1].split("\n   ttyscape ")[0]
        assert set(options(commands, command)) - set(section.split()) == {"--help"}


def test_completion_offers_commands_options_and_values(commands, tmp_path):
    (tmp_path / "my.ini").touch()
    for command in command_names(commands):
        assert command in completions(tmp_path, "")
        assert completions(tmp_path, f"{command} --") == options(commands, command)
    assert completions(tmp_path, "play f") == ["fly"]
    assert completions(tmp_path, "encode --glyphs s") == ["sextants"]
    assert completions(tmp_path, "encode --glyphs = s") == ["sextants"]
    assert completions(tmp_path, "serve --config m") == ["my.ini"]
    assert completions(tmp_path, "serve --fps ") == []


def test_the_sample_configuration_shows_the_defaults(commands, tmp_path):
    sample = (MADE / "ttyscape.ini").read_text()
    uncommented = re.sub(r"^#(?=[\w-]+ = [^A-Z])", "", sample, flags=re.MULTILINE)
    assert "\nmax-sessions = " in uncommented
    (tmp_path / "all.ini").write_text(uncommented)
    assert commands.settings("--config", MADE / "ttyscape.ini") == commands.settings()
    assert commands.settings("--config", "all.ini") == commands.settings()


def test_the_operators_page_has_every_setting_with_its_default():
    sample = re.findall(r"^#([\w-]+) = (.*)", (MADE / "ttyscape.ini").read_text(), re.MULTILINE)
    page = (TOP / "docs/operating.md").read_text().split("\n## Settings")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `([\w-]+)` \| (\w*) ?\|", page, re.MULTILINE)
    assert dict(rows) == {name: "" if value.isupper() else value for name, value in sample}
