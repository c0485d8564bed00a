"""One world, from the air, on the map and on foot."""

import re

from harness import wait_for_rest

HEADING = r"^ (\w[\w ]*?) +(town|cave|maze|dungeon|forest|crossing), \d+ m .*Enter land"


def test_a_visit_goes_from_flight_to_the_atlas_to_a_place_and_back(server, clients):
    visitor = clients.ssh(server, "-t", command="fly 1", cols=100, rows=30)
    visitor.wait_for_text("autopilot")
    visitor.type("m")
    visitor.wait_for_text("Enter nearest place")
    visitor.type("\r")
    name = visitor.wait_for_text(HEADING)[1]

    visitor.type("\r")
    visitor.wait_until(lambda: "Enter land" not in visitor.screen.text(), "a landing")
    visitor.wait_for_text(re.escape(name))
    visitor.type("v")
    visitor.wait_for_motion()
    visitor.wait_for_text(re.escape(name))

    visitor.type("m")
    assert visitor.wait_for_text(HEADING)[1] == name
    visitor.type("m")
    visitor.wait_for_text(r"autopilot[\s\S]* seed 1 ")
    visitor.wait_for_motion()


def test_the_atlas_sends_nothing_until_a_key(server, clients):
    visitor = clients.ssh(server, "-t", command="atlas 1")
    visitor.wait_for_text("Tab menu")
    visitor.wait_until(lambda: "Tab menu" not in visitor.screen.text(), "the reminder to go")
    wait_for_rest(lambda: visitor.frames, looks=150)
    visitor.type("+")
    visitor.wait_for_text("640 m")
