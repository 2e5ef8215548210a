"""The three ways to work a control. `around` is the element from whose start Tab sets off."""

from tests.course.screen import path


class Pointer:
    """A mouse, or a finger."""

    def __init__(self, screen, kind):
        self.screen, self.kind = screen, kind

    def push(self, place, around=None, key=None):
        self.screen.scroll_to(place)
        self.screen.stroke(self.kind, [self.screen.point(place)])

    def type_into(self, place, around, text):
        self.push(place)
        self.screen.wait(lambda: self.screen.of(place, "it.matches(':focus')"), bool, "the focus")
        self.screen.press(*text)

    def drag(self, start, end):
        self.screen.stroke(self.kind, path(start, end))


class Keys:
    kind = "keys"

    def __init__(self, screen):
        self.screen = screen

    def push(self, place, around, key="Enter"):
        self.screen.tab_to(place, around)
        self.screen.press(key)

    def type_into(self, place, around, text):
        self.screen.tab_to(place, around)
        self.screen.press(*text)
