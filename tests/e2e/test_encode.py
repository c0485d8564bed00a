"""`ttyscape encode`."""

import os
import random
import re
import select

import pytest

from harness import PATIENCE, PROGRAM
from harness.commands import FRAME_BEGIN, split_frames
from harness.screen import Screen, flat_pen, is_near
from harness.terminal import FRAME_END

RED, BLUE = b"\xd0\x20\x20", b"\x20\x20\xd0"
COLS, ROWS = 40, 12
ENCODE = f"encode --size {COLS}x{ROWS}"


def ppm(width, height, pixels):
    return b"P6\n%d %d\n255\n" % (width, height) + pixels


def halves(width, height, left, right):
    return ppm(width, height, (left * (width // 2) + right * (width // 2)) * height)


def noise(frames):
    """Every cell changes in every frame, so it takes all the bytes that it is given."""
    source = random.Random(1)
    return b"".join(ppm(COLS, ROWS, source.randbytes(3 * COLS * ROWS)) for _ in range(frames))


def shows(screen, col, color):
    cell = screen.cell(col, ROWS - 1)
    pens = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
    return is_near(flat_pen(cell.code, *pens), int.from_bytes(color, "big"))


def test_frames_of_any_size_fill_the_picture(commands):
    pairs = [(RED, BLUE), (BLUE, RED)] * 2
    sizes = [(2 * COLS, 4 * ROWS), (638, 361), (8, 1), (2 * COLS, 4 * ROWS)]
    clip = b"".join(halves(*size, *pair) for size, pair in zip(sizes, pairs))
    frames, _ = split_frames(commands.output(ENCODE, feed=clip))
    assert len(frames) == len(pairs)
    screen = Screen(COLS, ROWS)
    for frame, (left, right) in zip(frames, pairs):
        screen.feed(frame)
        assert shows(screen, 0, left) and shows(screen, COLS - 1, right)


def test_an_unchanged_frame_is_the_bare_pair(commands):
    frames, _ = split_frames(commands.output(ENCODE, feed=halves(80, 48, RED, BLUE) * 60))
    assert len(frames) == 60
    assert frames[-1] == FRAME_BEGIN + FRAME_END


@pytest.mark.parametrize("kbit, fps", [(16, 30), (100, 30), (400, 60), (1000, 30)])
def test_the_rate_is_a_ceiling_on_all_the_bytes_and_is_used(commands, kbit, fps):
    stream = commands.output(f"{ENCODE} --rate {kbit} --fps {fps}", feed=noise(3 * fps))
    assert 0.85 * kbit <= len(stream) * 8 / 1000 / 3 <= kbit
    sizes = [len(frame) for frame in split_frames(stream)[0]]
    assert max(sum(sizes[i:i + fps]) for i in range(len(sizes))) * 8 / 1000 <= 1.25 * kbit


def test_the_default_is_true_colour_blocks_at_about_five_bytes_a_cell(commands):
    stream = commands.output(ENCODE, feed=noise(60))
    assert 4.3 <= len(stream) / 60 / (COLS * ROWS) <= 5.3
    assert b"38;2;" in stream
    assert re.fullmatch("[\0-~▀-▐▔-▟]+", stream.decode())


def test_glyphs_and_colours_can_be_chosen(commands):
    stream = commands.output(f"{ENCODE} --glyphs half --colors 256", feed=noise(2))
    assert re.fullmatch("[\0-~▀▄]+", stream.decode())
    assert b"38;5;" in stream and b"38;2;" not in stream


def test_ascii_without_colour_has_neither_blocks_nor_pens(commands):
    stream = commands.output(f"{ENCODE} --glyphs ascii --colors none", feed=noise(2))
    assert stream.isascii() and not re.search(rb"\x1b\[[\d;]*[34]\d[\d;]*m", stream)


def test_a_frame_comes_out_before_the_next_goes_in(commands):
    with commands.start(ENCODE) as process:
        process.stdin.write(halves(80, 48, RED, BLUE))
        process.stdin.flush()
        seen = b""
        while FRAME_END not in seen:
            assert select.select([process.stdout], [], [], PATIENCE)[0] and process.poll() is None
            seen += os.read(process.stdout.fileno(), 65536)
        process.stdin.close()
        assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize("missing, status", [(0, 0), (5, 1)])
def test_a_terminal_is_usable_after_cat_even_if_the_input_was_cut(
        commands, clients, tmp_path, missing, status):
    clip = noise(3)
    result = commands.run(ENCODE, feed=clip[:len(clip) - missing])
    assert result.returncode == status
    (tmp_path / "clip.ansi").write_bytes(result.stdout)
    terminal = clients.run(["sh", "-c", 'cat "$0"; echo prompt', tmp_path / "clip.ansi"])
    terminal.wait_for_end()
    assert terminal.frames == 3 - status
    assert terminal.screen.text().splitlines()[ROWS] == "prompt"
    terminal.assert_restored()


def test_a_cut_off_input_does_not_replace_a_file(commands, tmp_path):
    (tmp_path / "old").write_bytes(b"precious")
    assert "frame 3 of the input is cut off" in commands.refusal(1, f"{ENCODE} -o old",
                                                                 feed=noise(3)[:-1])
    assert (tmp_path / "old").read_bytes() == b"precious"


@pytest.mark.parametrize("status, line, feed, cause", [
    (1, ENCODE, b"", "the input is empty"),
    (1, ENCODE, b"GIF89a", "frame 1 of the input is not binary PPM"),
    (1, ENCODE, b"P6\r\n1 1\r\n255\r\nabc", "have CRLF or a space after its maxval"),
    (1, f"{ENCODE} -o /dev/full", ppm(1, 1, RED), "No space left"),
    (2, "encode", b"", "--size"),
    (2, "encode --size 0x0", b"", "1x1 to 1000x500"),
    (2, f"{ENCODE} --rate 15", b"", "use 16 to"),
    (2, f"{ENCODE} --glyphs braille", b"", "ascii|half|blocks"),
])
def test_a_failure_is_one_line_that_names_its_cause(commands, status, line, feed, cause):
    assert cause in commands.refusal(status, line, feed=feed)


def test_it_does_not_wait_for_frames_from_a_keyboard(clients):
    terminal = clients.run([PROGRAM, *ENCODE.split()])
    assert terminal.wait_for_exit() == 2
    assert b"standard input" in terminal.output
