"""What the end-to-end tests share. The fixtures that hand these out are in conftest.py."""

import collections
import os
import time
from pathlib import Path

TOP = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("TTYSCAPE_BUILD", TOP / "build")).resolve()
PROGRAM = BUILD / "ttyscape"
SANITIZED = b"san.so" in PROGRAM.read_bytes()
HOST = "127.0.0.1"

# Only a failing test waits this long, so it can allow for sanitizers on a loaded machine.
PATIENCE = 60


def wait_until(condition, what):
    """Returns the first true value of condition(). `what` is text, or a function giving it."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"timed out waiting for {what() if callable(what) else what}")
        time.sleep(0.01)
    return value


def wait_for_rest(measure, looks=100):
    """Returns measure() once it has been the same that many times in a row, which is a second at
    least. Looks are counted and not timed, so a process that was held up does not seem at rest."""
    seen = collections.deque(maxlen=looks)

    def is_at_rest():
        seen.append(measure())
        return seen.count(seen[-1]) == looks

    wait_until(is_at_rest, lambda: f"rest: {seen}")
    return seen[-1]


def clean_environment(home, **variables):
    """An environment with none of the user's configuration, agent, keys or locale."""
    kept = {name: value for name, value in os.environ.items()
            if name in ("PATH", "LD_LIBRARY_PATH") or name.endswith("SAN_OPTIONS")}
    return {**kept, "HOME": str(home), "LANG": "C.UTF-8", "TERM": "xterm-256color", **variables}
