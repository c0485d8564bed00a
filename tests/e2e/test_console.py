"""The developer-console client, in real Chromium."""

import random
import re

import pytest
from selenium.webdriver.common.keys import Keys

from harness import TOP, wait_until

SCENES = "fly run watch atlas walk maze rays snake cloth hop".split()
# All that a style may be: no url(), and nothing but numbers from the frame.
STYLE = re.compile(r"(font-size:13px;line-height:16px;padding-right:1px;margin-right:-1px;"
                   r"color:#[0-9a-f]{6};background:(linear-gradient\(90deg(,#[0-9a-f]{6} 0 "
                   r"[\d.]+%)+\) 0 0/100% \d+% no-repeat,?){4})?")


def shown(words):
    """The lines that a console makes of console.log's arguments."""
    text, *rest = words

    def obey(directive):
        if directive[0] == "%%":
            return "%"
        argument = rest.pop(0)
        assert (directive[0], argument) == ("%s", "") or (
            directive[0] == "%c" and STYLE.fullmatch(argument))
        return ""

    lines = re.sub("%.?", obey, text).strip("\n").split("\n")
    assert not rest
    return lines


def last_frame(browser):
    return browser.wait_for("spy.logged.findLast(([text]) => text.startsWith('\\n'))")


def wait_for_text(browser, text):
    wait_until(lambda: text in "".join(shown(last_frame(browser))), f"{text!r} in the console")


def colors(words):
    return set(re.findall("#[0-9a-f]{6}", "".join(words[1:])))


def test_every_scene_is_drawn_in_colour_and_in_plain_characters(browser, serve):
    browser.open(serve(max_per_address=0), "/console?size=40x12")
    last_frame(browser)
    for scene in SCENES:
        for depth in ("true", "none"):
            browser.run("ttyscape.start(arguments[0]); console.clear()",
                        {"scene": scene, "size": "40x12", "colors": depth})
            variety = colors if depth == "true" else lambda words: set(words[0])
            wait_until(lambda: len(variety(last_frame(browser))) > 8, f"a picture of {scene}")
            words = last_frame(browser)
            assert [len(line) for line in shown(words)] == [40] * 12
            assert bool(colors(words)) == (depth == "true")


def test_the_page_s_keys_play_and_enter_starts_again(browser, server):
    browser.open(server, "/console?scene=snake&seed=1")
    wait_for_text(browser, "S N A K E")
    browser.type(Keys.RIGHT)
    wait_for_text(browser, "10 points")
    browser.type("q")
    browser.wait_for("spy.logged.at(-1).join().includes('Thanks for visiting')")
    browser.type(Keys.ENTER)
    wait_for_text(browser, "S N A K E")


def test_the_page_stands_for_the_picture_under_the_mouse(browser, server):
    browser.open(server, "/console?scene=cloth")
    wait_for_text(browser, "q leave")
    browser.mouse("Pressed", 405, 250, "left")
    browser.mouse("Released", 405, 250, "left")
    browser.wait_for_sent("\x1b[<0;41;13M")
    browser.wait_for_sent("\x1b[<0;41;13m")


def test_the_rate_and_the_kept_frames_are_bounded(browser, server):
    browser.open(server, "/console?scene=cloth&colors=none&size=40x12&fps=20")
    browser.wait_for("spy.logs > 55")
    logs, kept, seconds = browser.run(
        "return [spy.logs, spy.logged.length, performance.now() / 1000]")
    assert kept <= 50 and logs <= 20 * seconds + 1


def test_a_forgotten_page_stops_drawing_until_a_key(browser, server):
    browser.open(server, "/console?scene=cloth&size=40x12")
    last_frame(browser)
    browser.run("const now = performance.now(); performance.now = () => now + 121000")
    browser.wait_for("spy.logged.at(-1)[0].includes('drawing has stopped')")
    logs, messages = browser.run("return [spy.logs, spy.received.length]")
    browser.wait_for(f"spy.received.length > {messages + 15}")
    assert browser.run("return spy.logs") == logs
    browser.type("f")
    browser.wait_for(f"spy.logs > {logs + 2}")


def test_the_script_can_be_pasted_and_stopped(browser, server):
    browser.open(server, "/assets/xterm-license.txt")
    assert "The xterm.js authors" in browser.find("body").text
    browser.open(server, "/healthz")
    browser.run((TOP / "client-scripts/console.js").read_text())
    last_frame(browser)
    browser.run("ttyscape.stop()")
    server.wait_for_log("session 1 ended")


@pytest.mark.parametrize("options, message", [
    ({"size": "big"}, "size must be"), ({"size": "999x20"}, "cols must be from 20 to 160"),
    ({"fps": 0}, "fps must be"), ({"colors": "red"}, "colors must be"),
    ({"scene": "nope"}, "there is no scene 'nope'")])
def test_a_wrong_option_is_named(browser, server, options, message):
    browser.open(server, "/console?scene=snake")
    last_frame(browser)
    browser.run("try { ttyscape.start(arguments[0]) } catch (error) { console.log(error.message) }",
                options)
    wait_until(lambda: message in browser.run("return spy.logged.join()"), message)


def test_no_text_in_a_frame_acts_as_a_directive_or_a_style(browser, server):
    chance = random.Random(9)
    pieces = [*"%%%%csodfO;:()\\\"' \n\x1b▀\u202e", "%c", "url(", "color:red"]
    lines = ["".join(chance.choices(pieces, k=12))[:12] for _ in range(200)]
    frame = {"cols": 12, "rows": len(lines), "codes": [ord(letter) for letter in "".join(lines)]}
    for layer in ("inks", "papers"):
        frame[layer] = chance.choices([0, 1, 0xFFFFFF], k=len(frame["codes"]))
    browser.open(server, "/healthz")
    for name in ("formatColor", "formatPlain"):
        words = browser.run("""
            const [name, frame] = arguments;
            const formats = await import("./assets/console-format.js");
            return formats[name]({...frame, codes: Uint32Array.from(frame.codes)})""", name, frame)
        assert shown(words) == [re.sub("[^ -~]", " ", line) for line in lines]
