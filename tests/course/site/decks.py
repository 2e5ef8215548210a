"""A lecturer's way through a deck."""

from fractions import Fraction

from playwright.sync_api import expect

from tests.course import notebooks
from tests.servers import until

STOPS = """[...document.querySelector(".current .rocedu-explorer")?.shadowRoot
    .querySelectorAll("[type=range]") ?? []].map((track) => track.value)"""


def turn_to(page, title):
    titles = page.locator("section h2").all_text_contents()
    page.evaluate(f"location.hash = '{titles.index(title) + 1}'")
    expect(page.locator(".current h2")).to_have_text(title)
    return page.locator(".current")


def give(page, before_each_press):
    """Go through a deck by Page Down. Return how many steps moved a slider."""
    moves, place, before = 0, None, None
    while place != (place := page.evaluate("location.hash")):
        said = page.locator(".current.live [data-until]:not(.later)")
        if said.count():
            moves += 1
            quoted = {
                float(Fraction(x.replace(",", ""))) for x in notebooks.numbers_in(said.inner_text())
            }
            until(lambda: quoted <= on_screen(page), 5)  # noqa: B023
            expect(page.locator(".current .lead")).to_be_visible()
            assert page.evaluate(STOPS) != before, place
        before = page.evaluate(STOPS)
        before_each_press()
        page.keyboard.press("PageDown")
    return moves


def on_screen(page):
    """The numbers in the current explorer's boxes, and under its picture."""
    host = page.locator(".current .rocedu-explorer")
    boxes = host.get_by_role("textbox").evaluate_all("(all) => all.map((box) => box.value)")
    text = " ".join([*boxes, host.get_by_role("status").inner_text()])
    return {float(Fraction(each.replace(",", ""))) for each in notebooks.numbers_in(text)}
