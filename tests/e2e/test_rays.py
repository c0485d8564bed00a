"""`rays`, live and offline."""

import os

import pytest

from harness import PROGRAM, wait_for_rest

STILL = "render rays --seed 4 --pixels 75x50 --format ppm"


def test_a_paused_view_refines_and_then_sends_nothing(server, clients):
    visitor = clients.ssh(server, user="rays")
    visitor.wait_for_motion()
    visitor.type("p")
    visitor.wait_for_text("refined +(city|lake|island), ")
    wait_for_rest(lambda: len(visitor.output))
    visitor.type("p")
    visitor.wait_for_motion()


def test_samples_and_bounces_each_change_the_picture(commands):
    options = ["", "--samples 1", "--samples 3", "--bounces 0", "--bounces 1"]
    assert len({commands.output(f"{STILL} {option}") for option in options}) == len(options)


def test_the_bar_moves_within_one_frame(clients):
    line = "render rays --pixels 3840x2160 --samples 64 --bounces 100 --workers 1 --format ppm -o"
    terminal = clients.run([PROGRAM, *line.split(), os.devnull])
    terminal.wait_for_text(r"\[#* +\] +\d\d?%  frame 1 of 1, \d+ s left")


@pytest.mark.parametrize("line, cause", [
    (f"{STILL} --samples 0", "--samples"),
    (f"{STILL} --bounces 101", "100"),
    ("render fly --samples 4", "fly is not ray-traced"),
])
def test_a_wrong_option_is_named(commands, line, cause):
    assert cause in commands.refusal(2, line)
