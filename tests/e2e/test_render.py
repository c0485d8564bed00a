"""`ttyscape render`."""

import json
import os
import re
import signal
import stat
import struct
import time
import zlib

import pytest

from harness import PATIENCE, PROGRAM, wait_until
from harness.commands import split_frames
from harness.screen import Screen

RUN = "render run --seed 1"
ENDLESS = f"{RUN} --frames 1000000"


def ppm_frames(data):
    """A (width, height, pixels) for each."""
    frames = []
    while data:
        header = re.match(rb"P6\n(\d+) (\d+)\n255\n", data)
        width, height = int(header[1]), int(header[2])
        end = header.end() + 3 * width * height
        assert len(data) >= end
        frames.append((width, height, data[header.end():end]))
        data = data[end:]
    return frames


def predict(method, left, up, corner):
    if method == 4:
        return min((left, up, corner), key=lambda value: abs(left + up - corner - value))
    return (0, left, up, (left + up) // 2)[method]


def read_png(data):
    assert data[:8] == b"\x89PNG\r\n\x1a\n" and data[24:26] == b"\x08\x02"
    width, height = struct.unpack_from(">II", data, 16)
    lines = zlib.decompress(data[data.index(b"IDAT") + 4:])
    pixels, above = bytearray(), bytes(3 * width + 3)
    for start in range(0, len(lines), 3 * width + 1):
        row = bytearray(3)
        for i, byte in enumerate(lines[start + 1:start + 1 + 3 * width]):
            row.append((byte + predict(lines[start], row[i], above[i + 3], above[i])) % 256)
        pixels += row[3:]
        above = row
    return width, height, bytes(pixels)


def read_bmp(data):
    magic, start, width, height = struct.unpack_from("<2s8xI4xii", data)
    assert magic == b"BM"
    stride = (3 * width + 3) // 4 * 4
    return width, height, b"".join(data[start + y * stride + 3 * x:][:3][::-1]
                                   for y in reversed(range(height)) for x in range(width))


@pytest.mark.parametrize("scene", ["fly", "run", "watch", "rays"])
def test_a_seed_gives_the_same_moving_frames_on_any_number_of_threads(commands, scene):
    line = f"render {scene} --seed 7 --size 40x12 --frames 7 --fps 7 --format ppm --workers"
    data = commands.output(line, 1)
    frames = ppm_frames(data)
    assert [frame[:2] for frame in frames] == [(80, 48)] * 7
    assert len(set(frames)) == 7
    assert commands.output(line, 3) == data


def test_start_and_fps_pick_moments_of_one_timeline(commands):
    line = f"{RUN} --size 20x8 --format ppm"
    frames = ppm_frames(commands.output(line + " --frames 31"))
    assert ppm_frames(commands.output(line + " --start 0.5 --fps 2 --frames 2")) == frames[15::15]


def test_the_files_ending_picks_the_format_and_every_one_holds_the_same_pixels(commands, tmp_path):
    for name in ("a.ppm", "a.PNG", "a.bmp"):
        assert commands.output(f"{RUN} --pixels 51x33 -o {name}") == b""
    [picture] = ppm_frames((tmp_path / "a.ppm").read_bytes())
    assert picture[:2] == (51, 33)
    assert read_png((tmp_path / "a.PNG").read_bytes()) == picture
    assert read_bmp((tmp_path / "a.bmp").read_bytes()) == picture


def test_a_one_picture_format_holds_the_last_frame_or_a_file_for_each(commands, tmp_path):
    line = f"{RUN} --size 20x8 --frames 3"
    frames = ppm_frames(commands.output(line + " --format ppm"))
    result = commands.run(line + " --format png")
    assert read_png(result.stdout) == frames[2]
    assert "only frame 3 was written" in result.stderr

    commands.output(line + " -o %s-%03d.png")
    assert [read_png((tmp_path / f"%s-00{n}.png").read_bytes()) for n in (1, 2, 3)] == frames


def test_a_random_seed_is_printed_and_gives_the_picture_again(commands):
    line = "render fly --size 20x8 --format ppm"
    result = commands.run(line)
    assert commands.output(line, "--seed", re.fullmatch(r"seed (\d+)\n", result.stderr)[1]) == \
        result.stdout


def test_a_game_opens_on_the_days_seed(commands):
    before = time.strftime("%F", time.gmtime())
    header = json.loads(commands.output("render run --frames 1 --format cast").splitlines()[0])
    assert header["title"].split()[-1] in (before, time.strftime("%F", time.gmtime()))


def test_a_cast_is_the_ansi_stream_with_a_time_for_each_frame(commands):
    line = f"{RUN} --size 60x16 --fps 8 --frames 6 --format"
    header, *events = map(json.loads, commands.output(line, "cast").splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, 60, 16)
    assert [event[:2] for event in events] == [[n / 8, "o"] for n in range(7)]
    frames, rest = split_frames(commands.output(line, "ansi"))
    assert [event[2].encode() for event in events] == [*frames, rest]

    screen = Screen(60, 16)
    screen.feed(b"".join(frames) + rest)
    assert re.search(r"\d+ m", screen.text())
    assert screen.modes().scrolled_lines == 0


@pytest.mark.parametrize("kbit", [100, 200, 400])
def test_the_rate_holds_even_where_text_and_the_player_ask_for_more(commands, kbit):
    stream = commands.output(f"{RUN} --frames 300 --rate {kbit}")
    assert len(split_frames(stream)[0]) == 300
    assert 0.7 * kbit <= len(stream) * 8 / 1000 / 10 <= 1.01 * kbit


def test_a_picture_fills_a_terminal_but_for_the_prompts_row(clients):
    terminal = clients.run([PROGRAM, *RUN.split()], cols=70, rows=20)
    assert terminal.wait_for_exit() == 0
    assert terminal.screen.extent() == (70, 19)
    terminal.assert_restored()


def test_ctrl_c_restores_the_terminal(clients):
    terminal = clients.run([PROGRAM, *ENDLESS.split()])
    terminal.wait_for_frames(2)
    terminal.type("\x03")
    assert terminal.wait_for_exit() == -signal.SIGINT
    terminal.assert_restored()


def test_a_picture_file_is_not_dumped_on_a_terminal(clients):
    terminal = clients.run([PROGRAM, *RUN.split(), "--format", "png"])
    assert terminal.wait_for_exit() == 2
    assert b"-o FILE" in terminal.output and len(terminal.output) < 100


def test_a_long_render_shows_progress_on_a_terminal(clients):
    terminal = clients.run([PROGRAM, *ENDLESS.split(), "--format", "ppm", "-o", os.devnull])
    terminal.wait_for_text(r"frame \d+ of 1000000, \d+ s left")


def test_a_file_is_replaced_through_a_link_and_keeps_its_permissions(commands, tmp_path):
    old = tmp_path / "old"
    old.write_bytes(b"precious")
    old.chmod(0o640)
    (tmp_path / "link.ppm").symlink_to(old)
    commands.output(f"{RUN} -o link.ppm")
    assert ppm_frames(old.read_bytes())[0][:2] == (240, 160)
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


def test_a_failed_or_ended_render_leaves_the_old_file_and_no_other(commands, tmp_path):
    old = tmp_path / "old.ansi"
    old.write_bytes(b"precious")
    line = f"{ENDLESS} -o old.ansi"
    assert "File too large" in commands.refusal(1, line, wrapper=["prlimit", "--fsize=50000"])
    with commands.start(line) as process:
        try:
            wait_until(lambda: any(file.stat().st_size > 1000 for file in tmp_path.iterdir()),
                       "a draft")
        finally:
            process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_bytes() == b"precious"


def test_a_closed_pipe_ends_the_render_with_one_line(commands):
    with commands.start(ENDLESS) as process:
        process.stdout.close()
        assert process.wait(PATIENCE) == 1
        assert process.stderr.read().endswith(b"standard output: the reader closed the pipe\n")


@pytest.mark.parametrize("status, line, cause", [
    (1, f"{RUN} --format png -o /dev/full", "No space left"),
    (1, f"{RUN} -o nowhere/a.png", "'nowhere/a.png': No such file"),
    (1, f"{RUN} --format png -o .", "Is a directory"),
    (2, "render", "needs a scene"),
    (2, "render swim", "the scenes are fly"),
    (2, f"{RUN} -o a.gif", "give --format"),
    (2, f"{RUN} --size 10x10 --pixels 10x10", "not both"),
    (2, f"{RUN} --size 1001x10", "1000x500"),
    (2, f"{RUN} --pixels 4097x10 --format png", "4096x4096"),
    (2, f"{RUN} --pixels 2001x10", "2000x2000"),
    (2, f"{RUN} --frames 0", "--frames"),
    (2, f"{RUN} --start nan", "--start"),
    (2, f"{RUN} --start -1", "--start"),
])
def test_a_failure_is_one_line_that_names_its_cause(commands, tmp_path, status, line, cause):
    assert cause in commands.refusal(status, line)
    assert not list(tmp_path.iterdir())
