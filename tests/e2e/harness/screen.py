"""libvterm, through tests/support/screen.h. Any thread."""

import ctypes
import functools
import threading
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p

from harness import BUILD

INDEXED, DEFAULT = 1 << 24, 1 << 25


class Cell(ctypes.Structure):
    """A pen is 0xRRGGBB, INDEXED plus a palette index, or DEFAULT."""
    _fields_ = [("code", c_uint32), ("fg", c_uint32), ("bg", c_uint32),
                ("bold", c_bool), ("reverse", c_bool)]


def flat_pen(code, ink, paper):
    """The pen that a cell of one colour shows. Behind a full block, the paper may be anything."""
    return ink if chr(code) == "█" else paper


def is_near(pen, color):
    """The encoder leaves a true colour that is about right."""
    return pen < INDEXED and all(
        abs(a - b) <= 12 for a, b in zip(pen.to_bytes(3, "big"), color.to_bytes(3, "big")))


class Modes(ctypes.Structure):
    _fields_ = [("alternate", c_bool), ("cursor_visible", c_bool), ("mouse", c_bool),
                ("scrolled_lines", c_int)]


@functools.cache
def _library():
    library = ctypes.PyDLL(str(BUILD / "libscreen.so"))
    for name, result, *parameters in [
            ("create", c_void_p, c_int, c_int),
            ("destroy", None, c_void_p),
            ("resize", None, c_void_p, c_int, c_int),
            ("feed", None, c_void_p, c_char_p, c_size_t),
            ("answers", c_size_t, c_void_p, c_char_p, c_size_t),
            ("cell", Cell, c_void_p, c_int, c_int),
            ("modes", Modes, c_void_p)]:
        function = getattr(library, "screen_" + name)
        function.restype, function.argtypes = result, parameters
    return library


class Screen:
    def __init__(self, cols, rows):
        self.cols, self.rows = cols, rows
        self._library = _library()
        self._lock = threading.Lock()
        self._screen = self._library.screen_create(cols, rows)

    def __del__(self):
        self._library.screen_destroy(self._screen)

    def resize(self, cols, rows):
        with self._lock:
            self._library.screen_resize(self._screen, cols, rows)
            self.cols, self.rows = cols, rows

    def feed(self, data):
        """Returns the terminal's answers to any queries."""
        answers = ctypes.create_string_buffer(4096)
        with self._lock:
            self._library.screen_feed(self._screen, data, len(data))
            size = self._library.screen_answers(self._screen, answers, len(answers))
        return answers.raw[:size]

    def cell(self, col, row):
        with self._lock:
            return self._library.screen_cell(self._screen, col, row)

    def cells(self, rows=None):
        """A list of all rows, or of that many from the top."""
        with self._lock:
            return [[self._library.screen_cell(self._screen, col, row) for col in range(self.cols)]
                    for row in range(rows or self.rows)]

    def modes(self):
        with self._lock:
            return self._library.screen_modes(self._screen)

    def text(self, rows=None):
        return "\n".join("".join(chr(min(cell.code, 0x10FFFF)) for cell in row).rstrip()
                         for row in self.cells(rows))

    def extent(self):
        """The columns and rows up to the last cell with a character or a background."""
        painted = [(col + 1, row + 1) for row, cells in enumerate(self.cells())
                   for col, cell in enumerate(cells) if cell.code != 32 or cell.bg != DEFAULT]
        return tuple(map(max, zip(*painted))) or (0, 0)
