"""Real Chromium, through ChromeDriver."""

import json
import os
import re
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from harness import HOST, wait_until

FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage",
         "--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"]

# The icon is fetched at the browser's leisure, which may be after a test's server has stopped.
SERVER_IS_AWAY = re.compile(r"WebSocket connection to|/favicon\.ico|/icon\.svg .* net::ERR_")

# Runs before the page's own scripts, and notes what crosses its WebSockets and goes to its console.
SPY = """
const spy = window.spy = {sent: [], received: [], sockets: [], logged: [], logs: 0};
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    spy.sockets.push(this);
    this.addEventListener("message", ({data}) => {
      if (typeof data !== "string") spy.received.push(new Uint8Array(data));
    });
  }
  send(data) {
    spy.sent.push(typeof data === "string" ? data : new TextDecoder().decode(data));
    super.send(data);
  }
};
console.log = (...words) => { spy.logs++; spy.logged.push(words); };
console.clear = () => { spy.logged = []; };
"""

READ_FRAME = """
const {cols, rows, codes, inks, papers} = (await import("./assets/page.js")).terminal.read();
"""


def _program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH"
    return path


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = _program("chromium")
        for flag in [*FLAGS, "--headless", *["--no-sandbox"] * (os.geteuid() == 0)]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(_program("chromedriver")), options=options)
        self.command("Page.addScriptToEvaluateOnNewDocument", source=SPY)

    def close(self):
        self.driver.quit()

    def command(self, name, **parameters):
        """Of the DevTools protocol."""
        return self.driver.execute_cdp_cmd(name, parameters)

    def run(self, body, *arguments):
        """Runs the body of an async function in the page."""
        return self.driver.execute_script(f"return (async () => {{ {body} }})()", *arguments)

    def emulate(self, width, height, phone=False):
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=height,
                     deviceScaleFactor=2 if phone else 1, mobile=phone)
        self.command("Emulation.setTouchEmulationEnabled", enabled=phone)

    def open(self, server, path):
        self.driver.get(f"http://{HOST}:{server.port('http')}{path}")

    def errors(self):
        """Those that the page has had since the last call, but for a server that is away."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if not SERVER_IS_AWAY.search(entry["message"])]

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def type(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def mouse(self, action, x, y, button="none"):
        """`action` is Pressed, Moved or Released."""
        self.command("Input.dispatchMouseEvent", type="mouse" + action, x=x, y=y, button=button,
                     clickCount=1)

    def touch(self, selector):
        box = self.find(selector).rect
        middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.command("Input.dispatchTouchEvent", type="touchStart", touchPoints=[middle])

    def lift(self):
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def tap(self, selector):
        self.touch(selector)
        self.lift()

    def wait_for(self, expression):
        return wait_until(lambda: self.run(f"return {expression}"), expression)

    def wait_for_sent(self, text):
        self.wait_for(f"spy.sent.includes({json.dumps(text)})")

    def frame(self):
        """The cells of the page's terminal."""
        return self.run(READ_FRAME + """
            return {cols, rows, codes: [...codes], inks: [...inks], papers: [...papers]}""")

    def text(self):
        """The page's terminal, as one line."""
        return self.run(READ_FRAME + "return String.fromCodePoint(...codes)")

    def wait_for_text(self, text):
        wait_until(lambda: text in self.text(), lambda: f"{text!r} in {self.text()!r}")
