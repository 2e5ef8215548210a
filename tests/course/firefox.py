"""The system's Firefox, which Playwright cannot drive, over WebDriver BiDi."""

import json
import os
import re
import shutil
import subprocess
from contextlib import closing, contextmanager

import websocket

from tests.course.screen import Screen
from tests.servers import until

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
_KEYS = {"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Space": " "}
_KEYS |= {"PageDown": "\ue00f", "End": "\ue010", "Home": "\ue011", "ArrowLeft": "\ue012"}
_KEYS |= {"ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}
_FINE, _COARSE = 6, 1  # Firefox's numbers for a mouse that hovers, and for a touch screen


@contextmanager
def started(scratch, touch=False):
    settings = {"ui.allPointerCapabilities": _COARSE if touch else _FINE}
    settings["dom.w3c_touch_events.enabled"] = int(touch)
    lines = [f'user_pref("{name}", {value});' for name, value in settings.items()]
    (scratch / "user.js").write_text("\n".join(lines))
    log = scratch / "firefox.log"
    command = [FIREFOX, "--headless", "--profile", scratch, "--remote-debugging-port", "0"]
    with log.open("w") as file:
        env = {"HOME": scratch, "PATH": os.environ["PATH"]}
        process = subprocess.Popen(command, stdout=file, stderr=file, env=env)
    try:
        address = until(lambda: re.search(r"ws://127\S+(?=\s)", log.read_text()))[0]
        options = {"timeout": 120, "suppress_origin": True, "http_no_proxy": ["*"]}
        with closing(websocket.create_connection(f"{address}/session", **options)) as connection:
            yield Firefox(connection)
    finally:
        process.terminate()
        process.wait()


class Firefox(Screen):
    def __init__(self, connection):
        self.connection, self._troubles = connection, []
        self.call("session.new", capabilities={})
        self.call(
            "session.subscribe", events=["log.entryAdded", "browsingContext.userPromptOpened"]
        )
        self.tab = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.connection.recv()))["type"] == "event":
            if reply["params"].get("level", "error") == "error":  # a dialog has no level
                self._troubles.append(reply["params"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def troubles(self):
        self.value("null")  # events are read on the way to a reply
        return self._troubles

    def forget_troubles(self):
        self._troubles.clear()

    def value(self, expression):
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        target = {"context": self.tab}
        found = self.call("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert found["type"] == "success", found
        return json.loads(found["result"]["value"])

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self.call("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def visit(self, address):
        for url in ("about:blank", address):
            self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")
        self.box("body[data-ready]")

    def press(self, *keys):
        values = [_KEYS.get(key, key) for key in keys]
        steps = [{"type": kind, "value": x} for x in values for kind in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keyboard", "actions": steps})

    def stroke(self, pointer, points):
        first, *moves = ({"type": "pointerMove", "x": x, "y": y} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        device = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}}
        self._perform(device | {"actions": [first, down, *moves, up]})

    def _perform(self, device):
        self.call("input.performActions", context=self.tab, actions=[device])
