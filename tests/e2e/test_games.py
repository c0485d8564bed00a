"""Snake and cloth on a live server: the boards, sleeping between moves, and the mouse."""

import time

from harness.screen import flat_pen

RIGHT = "\x1b[C"


def test_snake_is_drawn_once_a_move(serve, clients):
    server = serve(metrics="127.0.0.1:0")
    player = clients.ssh(server, user="snake")
    player.wait_for_text("S N A K E")
    player.type(RIGHT)
    player.wait_for_frames(2)
    started, before = time.monotonic(), server.metric("ttyscape_frame_seconds_count")
    player.wait_for_text("10 points")
    drawn = server.metric("ttyscape_frame_seconds_count") - before
    # A second has 7 moves, and time for 30 frames.
    assert drawn < 2 + 12 * (time.monotonic() - started)


def test_snake_has_a_board_of_its_own(server, clients):
    answer = clients.capture(
        clients.ssh_command(server, "-T", user="guest", command="scores snake"))
    assert "snake: today" in answer.stdout


def test_the_mouse_cuts_the_cloth_in_a_window_larger_than_the_picture(server, clients):
    cols, rows, top = 60, 240, 60
    player = clients.ssh(server, user="cloth", cols=cols, rows=rows)
    player.wait_for_text("Tab menu")
    player.type("ff")

    def is_wall(row):
        cells = player.screen.cell(cols // 2, row), player.screen.cell(0, row)
        return len({flat_pen(cell.code, cell.fg, cell.bg) for cell in cells}) == 1

    middle = top + 60
    player.wait_until(lambda: not is_wall(middle), "the cloth")
    player.type(f"\x1b[<2;1;{middle - 4}M\x1b[<34;{cols};{middle - 4}M")
    player.wait_until(lambda: all(map(is_wall, range(middle - 2, middle + 5))), "the cloth to fall")


def test_keys_sent_with_the_menus_enter_go_to_the_new_scene(server, clients):
    player = clients.ssh(server, user="snake")
    player.wait_for_text("S N A K E")
    player.type("\ts\rf")
    player.wait_for_text("gale")
