"""A browser's window as a person has it: things to look at, a mouse, keys and a finger.

All input goes in as a device's does, and a press fails if something else lies over its target.
Scripts only look, scroll, and say where the Tab key starts from.

A place is a CSS selector. In it, `>>>` enters a shadow root, and a final `|words` asks for the
first match that holds those words.
"""

import json
import time

_FIND = """(place) => {
    const [selector, words] = place.split("|");
    let found = [document];
    for (const part of selector.split(">>>"))
        found = found.flatMap((each) => [...(each.shadowRoot ?? each).querySelectorAll(part)]);
    return found.find((each) => each.textContent.includes(words ?? "")
        && each.checkVisibility({visibilityProperty: true}));
}"""
_BOX = "it?.getClientRects()[0].toJSON()"  # of a link that wraps, its first line
_SHOWN = "it && (it.value ?? it.innerText ?? it.textContent)"
_ON_TOP = """it && (({x, y, width, height}) => {
    const top = it.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
    return it.contains(top) || top?.contains(it) && getComputedStyle(it).pointerEvents === "none";
})(it.getClientRects()[0])"""


class Screen:
    """A browser supplies `value`, `stroke`, `press`, `visit` and `troubles`."""

    def of(self, place, expression):
        """A script's value, in which `it` is the visible element at that place."""
        return self.value(f"((it) => {expression})(({_FIND})({json.dumps(place)}))")

    def wait(self, look, is_right, what, seconds=30):
        deadline = time.monotonic() + seconds
        while not is_right(found := look()):
            assert not self.troubles(), self.troubles()
            assert time.monotonic() < deadline, f"Wanted {what}, and saw {found!r}."
            time.sleep(0.05)
        return found

    def shows(self, place, words):
        def text():
            return " ".join((self.of(place, _SHOWN) or "").split())

        self.wait(text, lambda found: words in found, f"{words!r} at {place}")

    def hides(self, place):
        self.wait(lambda: self.of(place, _SHOWN), lambda found: found is None, f"no {place}")

    def has_in_view(self, place):
        """It is in the window with nothing over it, and no test has scrolled to it."""
        self.wait(lambda: self.of(place, _ON_TOP), bool, f"{place} in view")

    def box(self, place):
        """Where it is, once it has stopped moving."""

        def twice():
            first = self.of(place, _BOX)
            self.value("new Promise((go) => setTimeout(() => requestAnimationFrame(go), 30))")
            return first if first == self.of(place, _BOX) else None

        return self.wait(twice, bool, place)

    def scroll_to(self, place, block="center"):
        def look():
            self.of(place, f"it?.scrollIntoView({{block: '{block}'}})")
            return self.box(place) and self.of(place, _ON_TOP)

        self.wait(look, bool, f"{place} uncovered")

    def point(self, place, across=0.5):
        box = self.box(place)
        return box["x"] + across * box["width"], box["y"] + box["height"] / 2

    def tab_to(self, place, start):
        """Press Tab from the start of the element around it, until it has the focus."""
        self.box(place)
        self.of(start, "(it.tabIndex = it.tabIndex, it.focus({preventScroll: true}))")
        for _ in range(60):
            self.press("Tab")
            if self.of(place, "it.matches(':focus')"):
                return
        raise AssertionError(f"Tab does not reach {place}.")


class Chromium(Screen):
    def __init__(self, page):
        self.page, self._troubles = page, []
        self._session = page.context.new_cdp_session(page)
        page.on("pageerror", lambda error: self._troubles.append(f"raised: {error}"))
        page.on("console", self._logged)
        page.on("dialog", self._asked)

    def _logged(self, message):
        if message.type == "error":
            self._troubles.append(f"console: {message.text} {message.location['url']}")

    def _asked(self, dialog):
        self._troubles.append(f"dialog: {dialog.message}")
        dialog.dismiss()

    def troubles(self):
        """The console's errors and the dialogs, the browser's own and Jupyter's."""
        return self._troubles + self.page.locator(".jp-Dialog").all_inner_texts()

    def forget_troubles(self):
        self._troubles.clear()
        if self.page.locator(".jp-Dialog").count():
            self.press("Escape")

    def have_touch(self, enabled):
        self._session.send("Emulation.setTouchEmulationEnabled", {"enabled": enabled})

    def visit(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)
        self.box("body[data-ready]")

    def value(self, expression):
        return self.page.evaluate(expression)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def stroke(self, pointer, points):
        """Go down at the first point, and up at the last."""
        if pointer == "mouse":
            self.page.mouse.move(*points[0])
            self.page.mouse.down()
            for point in points[1:]:
                self.page.mouse.move(*point)
            self.page.mouse.up()
            return
        touches = [[{"x": x, "y": y}] for x, y in points]
        kinds = ["touchStart", *["touchMove"] * len(points[1:]), "touchEnd"]
        for kind, touch in zip(kinds, [*touches, []], strict=True):
            self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touch})


def path(start, end, steps=8):
    return [
        tuple(a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        for step in range(steps + 1)
    ]
