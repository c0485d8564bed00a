"""The web page, in real Chromium."""

import base64
import re
import signal

import pytest
from selenium.webdriver.common.keys import Keys

from harness import HOST, wait_until
from harness.screen import DEFAULT, Screen, flat_pen, is_near
from harness.scripted import ScriptedTelnet

SPACE_DOWN, SPACE_UP = "\x1b[32;1:1u", "\x1b[32;1:3u"
LIVE = "document.body.dataset.state === 'live'"
KEEP_FIRST_NOTICE = """new MutationObserver(() => (spy.notice ||= notice.innerText))
                       .observe(notice, {attributes: true});"""


def wait_for_notice(browser, text):
    wait_until(lambda: text in browser.find("#notice").text, f"a notice with {text!r}")


def open_runner(browser, server):
    browser.open(server, "/run?seed=5")
    browser.wait_for_text("Press Space")
    browser.wait_for("(await import('./assets/page.js')).terminal.wantsReleases")


def wait_for_running(browser):
    wait_until(lambda: re.search(r"[1-9]\d* m\b", browser.text()), "the run to start")


def test_the_flyover_fills_the_window_and_needs_no_other_host(browser, server):
    browser.open(server, "/")
    browser.wait_for("""new Set(new Uint32Array(dots.getContext("2d")
                        .getImageData(0, 0, dots.width, dots.height).data.buffer)).size > 500""")
    assert browser.find("#dots").rect == {"x": 0, "y": 0, "width": 800, "height": 480}
    assert browser.driver.current_url.endswith("/fly?seed=1")
    assert browser.run("""return [...new Set([...performance.getEntriesByType("resource"),
        ...spy.sockets].map((request) => new URL(request.name ?? request.url).host))]""") == [
        f"{HOST}:{server.port('http')}"]
    browser.type("i")
    browser.wait_for_text("xterm.js")
    browser.wait_for_text("octants")


def test_the_page_shows_what_libvterm_does_with_every_saver(browser, server):
    open_runner(browser, server)
    browser.type(" ")
    browser.wait_for(r"""["X", "b", "P"].every((saver) => spy.received.some((bytes) =>
        new RegExp("\x1b\\[\\d*" + saver).test(new TextDecoder().decode(bytes))))""")
    stream = base64.b64decode(browser.run("""
        spy.sockets[0].onmessage = null;
        const stream = new Uint8Array(await new Blob(spy.received).arrayBuffer());
        await (await import("./assets/page.js")).terminal.lastWords();
        return btoa(Array.from(stream, (byte) => String.fromCharCode(byte)).join(""))"""))
    frame = browser.frame()
    screen = Screen(frame["cols"], frame["rows"])
    screen.feed(stream)
    cells = [cell for row in screen.cells() for cell in row]
    assert frame["codes"] == [cell.code for cell in cells]
    assert frame["papers"] == [cell.bg & ~DEFAULT for cell in cells]
    assert [(ink, cell.fg) for ink, cell in zip(frame["inks"], cells)
            if cell.code != ord(" ") and ink != cell.fg] == []


def test_glyphs_are_painted_as_unicode_names_them(browser, server):
    browser.open(server, "/snake")
    glyphs = {"▞": ".# .# #. #.", "\U0001CD00": ".. #. .. ..", "\U0001CDE5": ".# ## ## ##",
              "\U0001CEA0": ".. .. .. .#", "\U0001FB00": "#. .. ..", "\U0001FB3B": ".# ## ##",
              "A": ".."}
    for glyph, picture in glyphs.items():
        dots, lettered = browser.run("""
            const {Painter} = await import("./assets/painter.js");
            const [lower, upper] = [0, 1].map(() => document.createElement("canvas"));
            document.body.append(upper);
            new Painter(lower, upper).paint(
                {cols: 1, rows: 1, codes: [arguments[0]], inks: [0xff0000], papers: [0x0000ff]});
            const reds = (canvas) => [...canvas.getContext("2d")
                .getImageData(0, 0, canvas.width, canvas.height).data].filter((_, at) => !(at % 4));
            return [reds(lower).map((red) => red ? "#" : ".").join(""), reds(upper).some(Boolean)]
            """, ord(glyph))
        rows = picture.split()
        assert dots == "".join(row * (12 // len(rows)) for row in rows), glyph
        assert lettered == (glyph == "A")


def test_the_picture_follows_the_window(browser, server):
    browser.open(server, "/cloth")
    browser.wait_for_text("q leave")
    browser.emulate(1280, 720)
    browser.wait_for_sent("resize 160x45")
    browser.wait_for("dots.width === 320 && letters.width === 1280")
    wait_until(lambda: browser.frame()["papers"][-1], "the picture in the new corner")


def test_every_screen_gets_a_size_that_the_server_fills(browser, server):
    browser.open(server, "/snake")
    sizes = browser.run("""
        const {sizeFor} = await import("./assets/page.js");
        return arguments[0]
            .map(([clientWidth, clientHeight]) => sizeFor({clientWidth, clientHeight}))
            .map(({cols, rows}) => [cols, rows])""",
                        [(390, 620), (1920, 1080), (3840, 2160), (15360, 2160), (0, 0)])
    assert sizes == [[71, 56], [188, 53], [248, 70], [400, 28], [20, 8]]


def test_the_menu_changes_the_address_and_the_address_leads_back(browser, server):
    browser.open(server, "/?scene=Snake")
    browser.wait_for_text("S N A K E")
    browser.type(Keys.TAB)
    browser.wait_for_text("t t y s c a p e")
    browser.type("7 a&b%", Keys.ENTER)
    browser.wait_for("location.href.endsWith('/snake?seed=7+a%26b%25')")

    browser.run("addEventListener('copy', () => (spy.copied = String(getSelection())))")
    browser.find("#copy").click()
    link = browser.wait_for("spy.copied")
    assert browser.find("#copied").text == "Link copied"
    browser.driver.get("about:blank")
    browser.driver.get(link)
    browser.wait_for_text("S N A K E")
    browser.wait_for_text("seed 7 a&b%")


def test_a_game_hears_releases_even_when_the_window_loses_the_keys(browser, server):
    open_runner(browser, server)
    browser.command("Input.dispatchKeyEvent", type="keyDown", key=" ", code="Space")
    wait_for_running(browser)
    assert not browser.run("return spy.sent.includes(arguments[0])", SPACE_UP)
    browser.run("dispatchEvent(new Event('blur'))")
    browser.wait_for_sent(SPACE_UP)


def test_the_browser_keeps_its_own_shortcuts(browser, server):
    browser.open(server, "/snake")
    browser.wait_for(LIVE)
    events = [{"key": "r", "ctrlKey": True}, {"key": "F12"}, {"key": "l", "metaKey": True},
              {"key": "ArrowLeft", "altKey": True}, {"key": "Tab", "shiftKey": True},
              {"key": "Tab"}, {"key": "[", "ctrlKey": True, "altKey": True}]
    assert browser.run("""return arguments[0].filter((fields) => !dispatchEvent(
        new KeyboardEvent("keydown", {...fields, cancelable: true})))""", events) == events[-2:]


def test_the_mouse_cuts_the_cloth(browser, server):
    def hangs():
        frame = browser.frame()
        row = frame["rows"] // 2 * frame["cols"]
        middle, wall = (flat_pen(*(frame[layer][at] for layer in ("codes", "inks", "papers")))
                        for at in (row + frame["cols"] // 2, row))
        return not is_near(middle, wall)

    browser.open(server, "/cloth")
    wait_until(hangs, "the cloth")
    browser.mouse("Pressed", 1, 150, "right")
    browser.mouse("Moved", 799, 150, "right")
    browser.mouse("Released", 799, 150, "right")
    wait_until(lambda: not hangs(), "the cloth to fall")


def test_a_phone_jumps_by_a_tap_and_has_buttons_for_the_rest(browser, server):
    browser.emulate(390, 700, phone=True)
    open_runner(browser, server)
    browser.touch("#screen")
    browser.wait_for_sent(SPACE_DOWN)
    wait_for_running(browser)
    browser.lift()
    browser.wait_for_sent(SPACE_UP)

    browser.tap("[data-key=Tab]")
    browser.wait_for_text("> run")
    browser.tap("#type")
    browser.wait_for("document.activeElement.id === 'typed'")
    browser.type("12345678901234567890", Keys.ENTER)
    browser.wait_for_text("12345678901234567890_")
    browser.tap("[data-key=Enter]")
    browser.wait_for("location.search === '?seed=12345678901234567890'")
    browser.touch("[data-key=ArrowUp]")
    browser.wait_for_sent("\x1b[1;1:2A")
    browser.lift()
    browser.wait_for_sent("\x1b[1;1:3A")


@pytest.mark.parametrize("clicks_aside", [False, True])
def test_enter_starts_again_after_q(browser, server, clicks_aside):
    browser.open(server, "/snake?seed=9")
    browser.wait_for(LIVE)
    browser.type("q")
    wait_for_notice(browser, "That was snake, seed 9.")
    assert "Trying again" not in browser.find("#notice").text
    if clicks_aside:
        browser.mouse("Pressed", 5, 5, "left")
        browser.mouse("Released", 5, 5, "left")
    browser.type(Keys.ENTER)
    browser.wait_for_text("S N A K E")
    assert not browser.find("#notice").is_displayed()


@pytest.mark.parametrize("end, title", [("kill", "The link dropped"), ("stop", "is stopping")])
def test_the_page_comes_back_to_the_same_place_with_the_server(browser, serve, end, title):
    server = serve()
    browser.open(server, "/snake?seed=9")
    browser.wait_for_text("seed 9")
    browser.run(KEEP_FIRST_NOTICE)
    getattr(server, end)()
    notice = browser.wait_for("spy.notice")
    assert title in notice and "Trying again in 1 s" in notice
    again = serve(http=f"{HOST}:{server.port('http')}")
    again.wait_for_log("session 1 ")
    browser.wait_for(LIVE)
    browser.wait_for_text("seed 9")


def test_a_silent_link_is_told_from_a_still_picture(browser, server):
    browser.open(server, "/snake")
    browser.wait_for_text("S N A K E")
    browser.run("""const wait = setTimeout;
        window.setTimeout = (then, ms, ...rest) => wait(then, ms < spy.hurry ? 50 : ms, ...rest);
        spy.hurry = 5000""")
    browser.type("?")
    browser.wait_for("spy.sent.filter((text) => text === 'ping').length > 2")
    assert browser.run("return spy.sockets.length") == 1

    server.process.send_signal(signal.SIGSTOP)
    try:
        browser.run(KEEP_FIRST_NOTICE + """spy.hurry = 15000;
                       document.dispatchEvent(new Event("visibilitychange"))""")
        assert "The link dropped" in browser.wait_for("spy.notice")
    finally:
        browser.driver.get("about:blank")
        server.process.send_signal(signal.SIGCONT)


def test_retries_back_off_to_half_a_minute(browser, server):
    browser.open(server, "/snake")
    delays = browser.run("""const {retryDelayMs} = await import("./assets/link.js");
                            return [0, 1, 2, 5, 2000].map(retryDelayMs)""")
    for delay, most in zip(delays, (1000, 2000, 4000, 30000, 30000)):
        assert most * 0.66 < delay <= most


def test_a_refused_visitor_is_told_why_and_gets_in_later(browser, serve, keep):
    server = serve(max_sessions=1)
    other = keep(ScriptedTelnet(server))
    other.wait_for_frames(1)
    browser.open(server, "/snake")
    wait_for_notice(browser, "Sorry, ttyscape is full")
    other.type("q")
    browser.wait_for_text("S N A K E")


def test_a_hidden_page_takes_no_frames_and_returns_when_shown(browser, server):
    browser.open(server, "/cloth")
    browser.wait_for_text("q leave")
    browser.run("""new MutationObserver(() => (localStorage.state = document.body.dataset.state))
                   .observe(document.body, {attributes: true})""")
    page = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("tab")
    try:
        server.reload(stall_seconds=1)
        server.wait_for_log(r"ended \(stalled")
        server.reload()
        browser.open(server, "/healthz")
        browser.wait_for("localStorage.state === 'paused'")
    finally:
        browser.driver.close()
        browser.driver.switch_to.window(page)
    browser.wait_for(f"spy.sockets.length === 2 && {LIVE}")
