"""Fixtures for the end-to-end tests. TTYSCAPE_BUILD names the build folder."""

import contextlib
import signal

import pytest

pytest.register_assert_rewrite("harness")

from harness.browser import Browser  # noqa: E402
from harness.clients import Clients  # noqa: E402
from harness.commands import Commands  # noqa: E402
from harness.postgres import Postgres  # noqa: E402
from harness.server import Server  # noqa: E402


@pytest.fixture(scope="session", autouse=True)
def signals_reach_programs():
    """Under nohup or in a background job these are ignored, and programs would inherit that."""
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


@pytest.fixture
def keep():
    """keep(thing) returns it, and closes it when the test ends, newest first."""
    with contextlib.ExitStack() as stack:
        yield lambda thing: stack.enter_context(contextlib.closing(thing))


@pytest.fixture
def serve(tmp_path, keep):
    """serve(max_sessions=1) starts a Server. Those of one test share a state folder. Each must
    exit cleanly at the end."""
    return lambda *arguments, **options: keep(
        Server(tmp_path, *arguments, **options)).wait_until_listening()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="session")
def postgres_server():
    with contextlib.closing(Postgres()) as server:
        yield server


@pytest.fixture
def postgres(postgres_server):
    """A running Postgres whose `url` names an empty database. A test may stop and start it."""
    postgres_server.start()
    return postgres_server.new_database()


@pytest.fixture
def clients(tmp_path, keep):
    return Clients(tmp_path, keep)


@pytest.fixture
def commands(tmp_path):
    return Commands(tmp_path)


@pytest.fixture(scope="module")
def chromium():
    with contextlib.closing(Browser()) as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    """A blank desktop window. Its pages must throw nothing, and keep to the server's policy."""
    chromium.emulate(800, 480)
    yield chromium
    chromium.driver.get("about:blank")
    assert chromium.errors() == []
