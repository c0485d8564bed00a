"""A visitor's terminal: it shows what arrives, and answers queries, on a thread of its own."""

import collections
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import threading
import time
import tty

from harness import wait_until
from harness.screen import DEFAULT, Screen

FRAME_END = b"\x1b[?2026l"


class Terminal:
    """A subclass supplies fileno, _receive, _transmit and _hang_up, and then calls _start.
    `answer_delay` is in seconds; None is a terminal that answers nothing."""

    def __init__(self, cols=80, rows=24, answer_delay=0):
        self.screen = Screen(cols, rows)
        self.output = bytearray()
        self.answer_delay = answer_delay
        self.reading = True
        self._answers = collections.deque()
        self._closing = False
        self._thread = threading.Thread(target=self._run, daemon=True)

    def _start(self):
        self._thread.start()

    def _receive(self):
        """Returns bytes to show, or None at the end."""
        raise NotImplementedError

    def _is_deserted(self):
        return False

    def _run(self):
        while not self._closing:
            deserted = self._is_deserted()
            if select.select([self] if self.reading else [], [], [], 0.01)[0]:
                if (data := self._receive()) is None:
                    return
                answers = self.screen.feed(data)
                self.output += data
                if answers and self.answer_delay is not None:
                    self._answers.append((time.monotonic() + self.answer_delay, answers))
            elif deserted and not self._answers:
                return
            while self._answers and self._answers[0][0] <= time.monotonic():
                self._answer(self._answers.popleft()[1])

    def _answer(self, data):
        try:
            self._transmit(data)
        except (OSError, EOFError):
            pass  # The server has hung up, which the next read shows.

    def type(self, keys):
        self._transmit(keys.encode() if isinstance(keys, str) else keys)

    def close(self):
        self._closing = True
        self._hang_up()

    @property
    def frames(self):
        return self.output.count(FRAME_END)

    @property
    def has_ended(self):
        return not self._thread.is_alive()

    def wait_until(self, condition, what):
        """As harness.wait_until, but shows the screen, and fails early if the visit ends."""
        def look():
            ended = self.has_ended
            value = condition()
            assert value or not ended, f"the visit ended before {what}:\n{self.screen.text()}"
            return value
        return wait_until(look, lambda: f"{what}:\n{self.screen.text()}")

    def wait_for_text(self, pattern):
        """Returns the match of a regular expression on the screen."""
        return self.wait_until(lambda: re.search(pattern, self.screen.text()), repr(pattern))

    def past_texts(self):
        """Yields the screen after each frame so far, for what may be gone before a test looks."""
        screen = Screen(self.screen.cols, self.screen.rows)
        for frame in bytes(self.output).split(FRAME_END)[:-1]:
            screen.feed(frame + FRAME_END)
            yield screen.text()

    def assert_has_shown(self, pattern):
        assert any(re.search(pattern, text) for text in self.past_texts()), pattern

    def wait_for_alternate_screen(self):
        """A telnet client that is slow to answer gets its first frames without it."""
        self.wait_until(lambda: self.screen.modes().alternate, "the alternate screen")

    def wait_for_frames(self, count=1):
        """Waits for that many more."""
        wanted = self.frames + count
        self.wait_until(lambda: self.frames >= wanted, f"{count} more frames")

    def wait_for_picture(self, cols=None, rows=None):
        """Waits for a picture of that size, or of the whole screen."""
        size = (cols or self.screen.cols, rows or self.screen.rows)
        self.wait_until(lambda: self.frames and self.screen.extent() == size,
                        f"a picture of {size}")

    def wait_for_motion(self):
        """Waits twice for a twentieth of the cells to change."""
        def look():
            return [(cell.code, cell.fg, cell.bg) for row in self.screen.cells() for cell in row]

        self.wait_for_picture()
        for _ in range(2):
            before = look()
            self.wait_until(lambda: sum(a != b for a, b in zip(before, look())) > len(before) / 20,
                            "the picture to move")

    def wait_for_end(self):
        self.wait_until(lambda: self.has_ended, "the end of the visit")

    def assert_restored(self):
        """Waits for the end, and checks that a shell could carry on in this terminal."""
        self.wait_for_end()
        modes = self.screen.modes()
        assert (modes.alternate, modes.cursor_visible, modes.mouse) == (False, True, False)
        self.screen.feed(b"\x1b[H" + b"x" * self.screen.cols + b"y")
        wrapped = self.screen.cell(0, 1)
        assert (chr(wrapped.code), wrapped.fg, wrapped.bg) == ("y", DEFAULT, DEFAULT)
        assert len(re.findall(rb"\x1b\[>\d+u", self.output)) == self.output.count(b"\x1b[<")


class Program(Terminal):
    """A program, such as a real client, running in the terminal."""

    def __init__(self, command, env, **terminal):
        super().__init__(**terminal)
        self._master, self._slave = pty.openpty()
        self._set_size()
        self._line_modes = termios.tcgetattr(self._slave)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *map(str, command)], env=env,
            stdin=self._slave, stdout=self._slave, stderr=self._slave)
        self._start()

    def fileno(self):
        return self._master

    def _receive(self):
        return os.read(self._master, 65536)

    def _transmit(self, data):
        os.write(self._master, data)

    def _is_deserted(self):
        return self.process.poll() is not None

    def _hang_up(self):
        self.process.kill()
        self.process.wait()
        self._thread.join()
        os.close(self._master)
        os.close(self._slave)

    def _set_size(self):
        size = struct.pack("4H", self.screen.rows, self.screen.cols, 0, 0)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, size)

    def resize(self, cols, rows):
        self.screen.resize(cols, rows)
        self._set_size()

    def wait_for_exit(self):
        """Returns the exit status."""
        self.wait_for_end()
        return self.process.returncode

    def assert_restored(self):
        super().assert_restored()
        assert termios.tcgetattr(self._slave) == self._line_modes
        tty.setraw(self._slave, termios.TCSANOW)
        unread = select.select([self._slave], [], [], 0)[0]
        assert not unread, f"left for the shell: {os.read(self._slave, 256)}"
