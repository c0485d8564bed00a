"""The developer-console client, in real Chromium."""

import random
import re

import pytest
from selenium.webdriver.common.keys import Keys

from harness import TOP, wait_until

SCENES = "fly run watch atlas walk maze rays snake cloth hop".split()
# All that a style may be: nothing but numbers, and pixels in a data URL.
STYLE = re.compile(r"(display:inline-block;font-size:13px;line-height:(?P<height>\d+)px"
                   r"(?P<ink>;color:#[0-9a-f]{6})?"
                   r"(;padding:0 \d+ch \d+px 0;margin:0 -\d+ch -\d+px 0;background:url\("
                   r"(?P<image>data:image/(png|webp);base64,[\w+/=]+)\) 0 0/100% 100%)?)?")
ROW_PIXELS = 16
FEWEST_COLORS = 7  # of a settled picture, which is snake's


def shown(words):
    """The lines that a console makes of console.log's arguments. A row of picture is empty."""
    text, *rest = words

    def obey(directive):
        if directive[0] == "%%":
            return "%"
        argument = rest.pop(0)
        if (directive[0], argument) == ("%s", ""):
            return ""
        style = STYLE.fullmatch(argument)
        assert directive[1] == "c" and style
        if style["ink"] or not argument:
            return directive[2]
        assert directive[2] == " "
        return "\n" * (int(style["height"]) // ROW_PIXELS - 1)

    lines = re.sub("%(c)( ?)|%.?", obey, text.lstrip("\n")).removesuffix("\n").split("\n")
    assert not rest
    return lines


def last_frame(browser):
    return browser.wait_for("spy.logged.findLast(([text]) => text.startsWith('\\n'))")


def wait_for_text(browser, text):
    wait_until(lambda: text in "".join(shown(last_frame(browser))), f"{text!r} in the console")


def pixels(browser, words):
    """The frame's image as rows of 0xRRGGBB, as Chromium decodes it."""
    return browser.run("""
        const bytes = Uint8Array.from(atob(arguments[0]), (letter) => letter.charCodeAt(0));
        const image = await createImageBitmap(new Blob([bytes])), {width, height} = image;
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.drawImage(image, 0, 0);
        const view = new DataView(context.getImageData(0, 0, width, height).data.buffer);
        return Array.from({length: height}, (_, y) =>
            Array.from({length: width}, (_, x) => view.getUint32(4 * (y * width + x)) >>> 8));
        """, STYLE.fullmatch(words[1])["image"].split(",")[1])


def formatted(browser, name, frame):
    return browser.run("""
        const [name, frame] = arguments;
        const formats = await import("./assets/console-format.js");
        return formats[name]({...frame, codes: Uint32Array.from(frame.codes)})""", name, frame)


def test_every_scene_is_drawn_in_colour_and_in_plain_characters(browser, serve):
    browser.open(serve(max_per_address=0), "/console?size=40x12")
    last_frame(browser)
    for scene in SCENES:
        for depth in ("true", "none"):
            browser.run("ttyscape.start(arguments[0]); console.clear()",
                        {"scene": scene, "size": "40x12", "colors": depth})

            def variety():
                words = last_frame(browser)
                marks = sum(pixels(browser, words), []) if depth == "true" else words[0]
                return len(set(marks))

            wait_until(lambda: variety() >= FEWEST_COLORS, f"a picture of {scene}")
            words = last_frame(browser)
            lines = shown(words)
            assert len(lines) == 12 and {len(line) for line in lines} - {0} == {40}
            assert ("%c" in words[0]) == (depth == "true")


def test_a_flat_picture_is_exact_and_its_letters_keep_their_rows(browser, server):
    cols, rows, ink, paper = 40, 12, 0xFF8000, 0x102030
    codes = [ord("▚")] * (cols * rows)
    codes[5 * cols + 3] = ord("A")
    browser.open(server, "/healthz")
    words = formatted(browser, "formatColor", {
        "cols": cols, "rows": rows, "codes": codes, "inks": [ink] * len(codes),
        "papers": [paper] * len(codes)})
    assert [line.rstrip() for line in shown(words)] == [""] * 5 + ["   A"] + [""] * 6
    assert pixels(browser, words) == [
        [ink if x // 2 % 2 == y // 4 % 2 and (x // 4, y // 8) != (3, 5) else paper
         for x in range(4 * cols)] for y in range(8 * rows)]


def test_no_style_is_too_long_for_firefox_even_for_noise_at_the_largest_size(browser, server):
    chance, cols, rows = random.Random(3), 160, 50
    frame = {"cols": cols, "rows": rows, "codes": chance.choices(list(map(ord, "▚▞▀▌")),
                                                                 k=cols * rows)}
    for layer in ("inks", "papers"):
        frame[layer] = chance.choices(range(1 << 24), k=cols * rows)
    browser.open(server, "/healthz")
    words = formatted(browser, "formatColor", frame)
    assert len(shown(words)) == rows and max(map(len, words)) < 10000


def test_devtools_is_given_little_to_keep(browser, server):
    browser.open(server, "/console?scene=fly&seed=42")
    browser.wait_for("spy.logs > 10")
    assert browser.run("return Math.max(...spy.logged.map((words) => words.join().length))") < 30000
    assert "fps=10" in browser.run("return spy.sockets[0].url")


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


def test_pulling_the_cloth_selects_no_text(browser, server):
    browser.open(server, "/console?scene=cloth")
    wait_for_text(browser, "q leave")
    box = browser.find("h1").rect
    for action, share in ("Pressed", 0.1), ("Moved", 0.5), ("Released", 0.5):
        browser.mouse(action, box["x"] + box["width"] * share, box["y"] + box["height"] / 2, "left")
    browser.wait_for("spy.sent.some((text) => /^\\x1b\\[<0;.*m$/.test(text))")
    assert browser.run("return String(getSelection())") == ""


def test_the_rate_and_the_kept_frames_are_bounded(browser, server):
    browser.open(server, "/console?scene=cloth&colors=none&size=40x12&fps=24.5")
    browser.wait_for("spy.logs > 105")
    logs, kept, seconds = browser.run(
        "return [spy.logs, spy.logged.length, performance.now() / 1000]")
    assert kept <= 100 and logs <= 25 * seconds + 2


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
        words = formatted(browser, name, frame)
        assert [line.ljust(12) for line in shown(words)] == [
            re.sub("[^ -~]", " ", line) for line in lines]
