"""`ttyscape map`."""

import json
import struct

import pytest

KINDS = ["forest", "river", "town", "cave", "dungeon", "maze"]


def reachable(sheet):
    seen, stack = set(), [tuple(sheet["start"])]
    while stack:
        x, y = stack.pop()
        if (x, y) not in seen and sheet["rows"][y][x] in sheet["walkable"]:
            seen.add((x, y))
            stack += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return seen


@pytest.mark.parametrize("kind", KINDS)
def test_json_explains_the_text_and_all_of_it_can_be_reached(commands, kind):
    line = f"map {kind} --seed 7 --size 50x31"
    sheet = json.loads(commands.output(f"{line} --format json"))
    assert commands.output(line).decode().splitlines() == sheet["rows"]
    assert [len(row) for row in sheet["rows"]] == [50] * 31
    letters = "".join(sheet["rows"])
    assert set(letters) == set(sheet["legend"]) >= set("$>")
    assert len(reachable(sheet)) == sum(letter in sheet["walkable"] for letter in letters)


@pytest.mark.parametrize("width, height", [(16, 16), (131, 64), (1500, 17)])
def test_the_world_lists_its_places_where_the_text_has_them(commands, width, height):
    line = f"map world --seed 1 --size {width}x{height}"
    sheet = json.loads(commands.output(f"{line} --format json"))
    assert commands.output(line).decode().splitlines() == sheet["rows"]
    assert [len(row) for row in sheet["rows"]] == [width] * height
    assert set("".join(sheet["rows"])) == set(sheet["legend"]) >= set("~.^=T")
    assert {place["kind"] for place in sheet["places"]} == set(KINDS)
    assert sheet["start"] == sheet["places"][0]["at"]
    for place in sheet["places"]:
        x, y = place["at"]
        assert sheet["rows"][y][x] in ("T" if place["kind"] == "town" else "TFRCDM")


def test_the_world_comes_as_a_picture_and_at_the_largest_size(commands):
    png = commands.output("map world --seed 1 --size 32x16 --format png")
    assert struct.unpack_from(">II", png, 16) == (512, 256)
    assert len(set(commands.output("map world --seed 1 --size 16x16 --format bmp"))) > 200
    assert len(commands.output("map world --seed 1 --size 4096x4096")) == 4096 * 4097


def test_the_name_of_the_file_gives_the_format(commands, tmp_path):
    files = {ending: tmp_path / f"map.{ending}" for ending in ("txt", "json", "png", "bmp")}
    for path in files.values():
        commands.output("map town --seed 1 --size 30x20 -o", path)
    assert files["txt"].read_text().splitlines() == json.loads(files["json"].read_text())["rows"]
    assert struct.unpack_from(">II", files["png"].read_bytes(), 16) == (480, 320)
    assert struct.unpack_from("<II", files["bmp"].read_bytes(), 18) == (480, 320)


def test_a_random_seed_is_told_and_gives_the_map_again(commands):
    first = commands.run("map cave")
    assert commands.output("map cave --seed", first.stderr.split()[1]) == first.stdout


def test_the_method_is_the_seeds_unless_it_is_given(commands):
    either = {commands.output("map maze --seed 1 --method", m) for m in ("backtracking", "prim")}
    assert len(either) == 2 and commands.output("map maze --seed 1") in either


def test_the_largest_maze_needs_only_a_small_stack(commands):
    text = commands.output("map maze --seed 1 --size 4096x4096 --method backtracking",
                           wrapper=("prlimit", "--stack=262144"))
    assert len(text) == 4096 * 4097


@pytest.mark.parametrize("line, reason", [
    ("map", "needs a kind"),
    ("map twon", "did you mean town"),
    ("map cave --size 4097x16", "16x16 to 4096x4096"),
    ("map world --size 16x4097", "16x16 to 4096x4096"),
    ("map cave --size 16x15", "16x16 to 4096x4096"),
    ("map cave --method prim", "mazes only"),
    ("map cave -o cave.gif", "end it in .txt, .json, .png or .bmp, or give --format"),
])
def test_wrong_usage_is_refused_with_the_reason(commands, line, reason):
    assert reason in commands.refusal(2, line)
