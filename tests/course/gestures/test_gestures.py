"""Each kind of control, by each hand, in each place. A dialog or a console error fails a test."""

import pytest

from rocedu.exercises import quiz
from tests.course import firefox
from tests.course.browser import needs
from tests.course.gestures.hands import Keys, Pointer
from tests.course.gestures.places import Deck, JupyterLab, Page
from tests.course.screen import Chromium

CHOICE, _, PRECISION, *_ = quiz("01").questions
RATES = {
    "0.15": "TPR = 1.000 FPR = 0.750",
    "0.40": "TPR = 0.750 FPR = 0.375",
    "0.80": "TPR = 0.500 FPR = 0.000",
}


def assert_at(screen, explorer, threshold):
    """The box, the numbers and the line in the picture all show this threshold."""
    screen.shows(f"{explorer} >>> [type=text]", threshold)
    screen.shows(f"{explorer} >>> [role=status]", RATES[threshold])
    grip, _ = screen.point(f"{explorer} >>> .layer text|↔")
    assert grip == pytest.approx(on_the_axis(screen, explorer, threshold), abs=2)


def on_the_axis(screen, explorer, score):
    low, high = (screen.point(f"{explorer} >>> #fixed text|{tick}")[0] for tick in ("0.0", "1.0"))
    return low + float(score) * (high - low)


def track(place, hand):
    screen, explorer = place.screen, place.explorer()
    slider = f"{explorer} >>> [type=range]"
    if hand.kind == "keys":
        hand.push(slider, explorer, "Home")
        screen.press(*["ArrowRight"] * 16, "ArrowLeft")
        return assert_at(screen, explorer, "0.15")
    screen.scroll_to(slider)
    inset = 8 / screen.box(slider)["width"]  # the thumb stops short of each end
    low, high = (screen.point(slider, inset + x * (1 - 2 * inset)) for x in (0.15, 0.8))
    screen.stroke(hand.kind, [high])
    assert_at(screen, explorer, "0.80")
    hand.drag(high, low)
    assert_at(screen, explorer, "0.15")


def line(place, hand):
    """Keys move the line through its slider. After a drag they do so too, with no Tab."""
    screen, explorer = place.screen, place.explorer()
    if hand.kind == "keys":
        hand.push(f"{explorer} >>> [type=range]", explorer, "End")
        screen.press(*["ArrowDown"] * 20)
        return assert_at(screen, explorer, "0.80")
    screen.scroll_to(f"{explorer} >>> .picture")
    for score in ("0.80", "0.39"):
        x, y = screen.point(f"{explorer} >>> .layer text|↔")
        hand.drag((x, y), (on_the_axis(screen, explorer, score), y))
        screen.shows(f"{explorer} >>> [type=text]", score)
    screen.press("ArrowRight")
    assert_at(screen, explorer, "0.40")


def box(place, hand):
    screen, explorer = place.screen, place.explorer()
    field, refusal = f"{explorer} >>> [type=text]", f"{explorer} >>> [role=alert]"
    for typed, shown in (("0,4", "0.40"), ("80%", "0.80")):
        hand.type_into(field, explorer, [*typed, "Enter"])
        assert_at(screen, explorer, shown)
    for good in ("0.80", "0.15"):  # the value that it has already, and then another
        screen.press(*"add", "Enter")  # "a" and "dd" are keys of Jupyter's and of a deck's
        screen.shows(refusal, "“add” was not applied")
        screen.press(*good, "Enter")
        screen.hides(refusal)
        assert_at(screen, explorer, good)
    assert screen.of(field, "it.inputMode") == "decimal"


def answer(hand, form, text):
    """Type a number, and press Check or Enter."""
    hand.type_into(f"{form} input", form, ["End", *["Backspace"] * 6, *text])
    hand.screen.press("Enter") if hand.kind == "keys" else hand.push(f"{form} button|Check")


def quiz_answer(place, hand):
    screen, host = place.screen, place.quiz()
    choice, typed = (f"{host} li:nth-child({n}) form" for n in (1, 3))
    if hand.kind == "keys":
        hand.push(f"{choice} input", choice, "Space")
        screen.press(*["ArrowDown"] * CHOICE.options.index(CHOICE.answer))
    else:
        hand.push(f"{choice} label|{CHOICE.answer}")
    hand.push(f"{choice} button|Check", choice)
    screen.shows(f"{choice} [role=status]", f"✓ Right. {CHOICE.why}")

    mistake, sentence = PRECISION.wrong[0]
    for text, reply in ((f"{mistake:.2f}", sentence), ("0.38", "✓ Right."), ("0.4", "Give 2")):
        answer(hand, typed, text)
        screen.shows(f"{typed} [role=status]", reply)
    assert screen.of(f"{typed} input", "it.inputMode") == "decimal"

    hand.push(f"{typed} button|Other numbers", typed)
    screen.hides(f"{typed} legend|{PRECISION.text}")
    hand.push(f"{typed} button|Show the answer", typed)
    screen.shows(f"{typed} [role=status]", "The answer: ")


def quiz_reply(place, hand):
    """The reply comes into view, though the box is at the very foot of the window."""
    screen, form = place.screen, f"{place.quiz()} li:nth-child(3) form"
    hand.type_into(f"{form} input", form, "0.38")
    screen.scroll_to(f"{form} input", "end")
    screen.press("Enter")
    screen.has_in_view(f"{form} [role=status]|Right")


def show_of_hands(place, hand):
    """A deck's quiz takes no answers: the room gives them, and the lecturer shows the right one."""
    slide = place.quiz()
    place.screen.hides(f"{slide} details p")
    hand.push(f"{slide} summary", slide)
    place.screen.shows(f"{slide} details p", CHOICE.answer)


def quiz_link(place, hand):
    form = f"{place.quiz()} li:nth-child(3) form"
    answer(hand, form, "7")
    hand.push(f"{form} a", form)
    place.screen.has_in_view("h2|From counts to rates")


def fold(place, hand):
    screen, around = place.screen, place.fold()
    inside = f"{around} :is(details > *):not(summary)"
    screen.hides(inside)
    hand.push(f"{around} summary", around)
    screen.box(inside)
    hand.push(f"{around} summary", around)
    screen.hides(inside)


def menus(place, hand):
    screen, report = place.screen, place.report()
    screen.shows(report, "AUC 0.860")
    menu = f"{report} .widget-dropdown select"
    if hand.kind == "keys":
        hand.push(menu, report, "b")  # a key of Jupyter's too, as the arrows are
    else:
        hand.push(menu)
        screen.wait(lambda: screen.of(menu, "it.matches(':open')"), bool, "an open menu")
        screen.press("b", "Tab")  # the list is a window of its own, which takes only keys here
    screen.shows(report, "Scores from “baseline”")
    hand.push(f"{report} [type=checkbox]", report, "Space")
    screen.shows(report, "with lower meaning positive")


ON_A_PAGE = [track, line, box, quiz_answer, quiz_reply, quiz_link, fold]
IN_A_DECK = [track, line, box, show_of_hands, fold]
TABLE = {
    "jupyterlab": [*ON_A_PAGE, menus],
    "page": ON_A_PAGE,
    "deck": IN_A_DECK,
    "firefox_page": ON_A_PAGE,
}


def rows():
    for where, controls in TABLE.items():
        for control in controls:
            # A laptop with a touch screen gets the touch screen's track, and uses a mouse on it.
            for way in ["mouse", "keys", "touch"] + ["mouse and touch"] * (control is track):
                marks = pytest.mark.quick if where == "jupyterlab" else ()
                name = f"{where}-{control.__name__}-{way}"
                yield pytest.param(where, control, way, marks=marks, id=name)


@pytest.fixture(scope="module")
def in_jupyterlab(server):
    return JupyterLab(server)


@pytest.fixture
def jupyterlab(in_jupyterlab, touch):
    in_jupyterlab.screen.have_touch(touch)
    return in_jupyterlab


@pytest.fixture(scope="module")
def chromiums(browser):
    """One with a mouse, and one with a touch screen."""
    options = {"viewport": {"width": 1024, "height": 768}, "offline": True}
    with (
        browser.new_page(**options) as plain,
        browser.new_page(**options, has_touch=True) as touched,
    ):
        yield {False: Chromium(plain), True: Chromium(touched)}


@pytest.fixture
def page(chromiums, touch, small_site):
    return Page(chromiums[touch], small_site)


@pytest.fixture
def deck(chromiums, touch, small_site):
    return Deck(chromiums[touch], small_site)


@pytest.fixture(scope="module")
def firefoxes(tmp_path_factory):
    """One with a mouse, and one with a touch screen."""
    needs(firefox.FIREFOX, "firefox-esr or firefox on PATH")
    with (
        firefox.started(tmp_path_factory.mktemp("firefox")) as plain,
        firefox.started(tmp_path_factory.mktemp("firefox"), touch=True) as touched,
    ):
        yield {False: plain, True: touched}


@pytest.fixture
def firefox_page(firefoxes, touch, small_site):
    firefoxes[touch].resize(1024, 768)
    return Page(firefoxes[touch], small_site)


@pytest.fixture
def touch(way):
    return "touch" in way


@pytest.mark.browser
@pytest.mark.parametrize(("where", "control", "way"), list(rows()))
def test_a_control_answers(request, where, control, way, touch):
    place = request.getfixturevalue(where)
    screen = place.screen
    screen.forget_troubles()
    assert screen.value("matchMedia('(any-pointer: coarse)').matches") == touch
    control(place, Keys(screen) if way == "keys" else Pointer(screen, way.split()[0]))
    assert screen.troubles() == []
