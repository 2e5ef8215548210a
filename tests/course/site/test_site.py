"""What pages and decks do, offline in a real browser."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from rocedu._course.quiz.question import written
from rocedu.exercises import quiz
from tests.course import firefox, notebooks
from tests.course.browser import drag, grip_and_target, needs, visit
from tests.course.quiz import answering
from tests.course.screen import Chromium, path
from tests.course.site import measures
from tests.course.site.decks import give, turn_to
from tests.servers import until

LECTURES_MOVES = 29


def test_a_quiz_is_answered_offline_on_a_phone_and_prints_with_its_marks(phone, whole_site):
    visit(phone, whole_site / "02_seven_points.html")
    requests = []
    phone.on("request", lambda request: requests.append(request.url))
    link = answering.take_lesson_02s(phone.locator(".rocedu-quiz"))
    assert [url for url in requests if not url.startswith("data:")] == []
    assert phone.evaluate("document.cookie") == ""
    link.click()
    expect(phone.get_by_role("heading", name="Tracing the curve")).to_be_in_viewport()
    phone.emulate_media(media="print")
    expect(phone.locator(".rocedu-quiz .result")).to_be_visible()
    expect(phone.locator(".rocedu-quiz .right:visible")).to_have_count(2)
    expect(phone.locator(".rocedu-quiz button:visible")).to_have_count(0)


def test_a_deck_asks_for_a_show_of_hands_and_then_answers(page, whole_site):
    visit(page, whole_site / "03_what_auc_means.slides.html")
    slide = turn_to(page, "A show of hands")
    expect(slide.locator("ol li")).to_have_count(4)
    answer = slide.locator("details").get_by_text(quiz("03").questions[0].answer)
    expect(answer).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(answer).to_be_visible()


def test_on_a_phone_a_tap_enlarges_a_figure(phone, small_site):
    visit(phone, small_site / "01_thresholds.html")
    image = phone.locator(".figure img").first
    image.tap()
    assert image.bounding_box()["width"] == 660
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("part", [".rail", ".pieces svg"])
def test_a_finger_that_scrolls_changes_no_value_and_one_that_slides_does(phone, small_site, part):
    visit(phone, small_site / "01_thresholds.html")
    host, box = phone.locator(".rocedu-explorer"), phone.get_by_label("threshold, typed")
    for across, down in ((-30, 0), (25, -120)):
        host.evaluate("(host) => host.scrollIntoView({block: 'center'})")
        place, value = host.locator(part).first.bounding_box(), box.input_value()
        top = phone.evaluate("scrollY")
        x, y = place["x"] + place["width"] * 0.9, place["y"] + 14
        Chromium(phone).stroke("touch", path((x, y), (x + across, y + down)))
        until(lambda: phone.evaluate("scrollY") != top or box.input_value() != value)  # noqa: B023
        assert (box.input_value() == value) == bool(down)


def test_a_deck_can_be_swiped_and_read_on_a_phone(phone, small_site):
    visit(phone, small_site / "lecture.slides.html")
    for across, down, place in (
        (-150, 10, "#2"),
        (-150, 0, "#2.1"),
        (20, 150, "#2.1"),
        (150, 0, "#2"),
    ):
        Chromium(phone).stroke("touch", path((190, 300), (190 + across, 300 + down)))
        assert phone.evaluate("location.hash") == place
    assert phone.evaluate(measures.UNREADABLE) == []


@pytest.mark.parametrize("screen", ["page", "phone"])
def test_a_link_to_a_section_survives_a_reload(request, screen, whole_site):
    page = request.getfixturevalue(screen)
    visit(page, whole_site / "questions.html")
    page.locator(".index").get_by_text("ROC or PR?").click()
    expect(page.get_by_role("heading", name="ROC or PR?")).to_be_in_viewport()
    page.get_by_role("link", name="05: Which curve answers which question?").first.click()
    for _ in range(2):
        page.locator("body[data-ready]").wait_for()
        page.wait_for_timeout(300)
        assert abs(page.get_by_role("heading", name="Which curve answers").bounding_box()["y"]) < 5
        page.reload()


def test_a_heading_with_a_percent_sign_has_a_link_that_works(page, small_site):
    visit(page, small_site / "00_start_here.html")
    heading = page.get_by_role("heading", name="A test that is 95% right")
    heading.get_by_role("link").click()
    assert page.url.endswith("#A-test-that-is-95%25-right")
    unescaped = page.url.replace("%25", "%")  # as a reader may type it
    for address in (page.url, unescaped):
        page.goto("about:blank")
        page.goto(address)
        page.locator("body[data-ready]").wait_for(timeout=10_000)
        assert abs(heading.bounding_box()["y"]) < 5


def test_on_a_phone_formulas_are_whole_and_a_key_is_nearest_its_own_label(phone, small_site):
    visit(phone, small_site / "01_thresholds.html")
    assert phone.evaluate(measures.HIDDEN) + phone.evaluate(measures.MISLEADING_KEYS) == []


def test_an_answer_with_too_few_decimals_is_asked_for_more_and_costs_no_try(page, small_site):
    forms = visit(page, small_site / "01_thresholds.html").locator("form").all()
    questions = quiz("01").questions
    assert questions[2].answer == pytest.approx(14 / 37)
    for text in ("0.4", ",4"):
        expect(answering.give(forms[2], text)).to_have_text("That is close. Give 2 decimals.")
    for form, question in zip(forms, questions, strict=True):
        expect(answering.give(form, written(question, question.answer))).to_contain_text("Right.")
    expect(page.locator(".result")).to_have_text("Right at the first try: 5 of 5.")
    for text in ("0.40", "40%", "2/5", "0.5", "0"):
        expect(answering.give(forms[2], text)).to_contain_text("Not yet.")


@pytest.mark.browser
def test_the_lecture_and_a_phones_page_in_firefox(small_site, tmp_path):
    needs(firefox.FIREFOX, "firefox-esr or firefox on PATH")
    with firefox.started(tmp_path) as fox:
        fox.resize(1024, 768)
        fox.visit((small_site / "lecture.slides.html").as_uri())
        fox.press(*["PageDown"] * 6)
        fox.shows(".current .rocedu-explorer >>> [role=status]", "96%")
        assert fox.value(f"({measures.CROWDED})(18)") == []
        fox.resize(390, 664)
        fox.visit((small_site / "01_thresholds.html").as_uri())
        assert fox.value(f"({measures.HIDDEN})()") == []
        assert fox.troubles() == []


def test_the_front_page_has_a_live_explorer_on_its_first_screen(page, phone, whole_site):
    visit(phone, whole_site / "index.html")
    assert phone.locator(".pieces svg").first.bounding_box()["y"] < 400
    visit(page, whole_site / "index.html")
    expect(page.get_by_role("status")).to_be_in_viewport(ratio=1)
    drag(page, *grip_and_target(page, "↔", "0.8"))
    expect(page.get_by_role("status")).to_have_text("TPR = 1/3 FPR = 0/4")
    assert page.locator(".map li").count() == len(notebooks.LESSONS)


def test_the_lecture_goes_on_from_a_value_box_whatever_was_typed(page, whole_site):
    def fumble():
        box = page.locator(".current .stage:not(.later)").get_by_role("textbox").first
        if box.count():
            expect(page.locator(".current [role=alert]")).to_be_hidden()
            box.click()
            page.keyboard.type("a b")
            expect(page.locator(".keys:visible")).to_contain_text("Page Down: step on")

    page.emulate_media(reduced_motion="reduce")
    visit(page, whole_site / "lecture.slides.html")
    assert give(page, fumble) == LECTURES_MOVES


def test_a_step_glides_and_going_back_undoes_it(page, small_site):
    visit(page, small_site / "lecture.slides.html")
    box = turn_to(page, "Tuning for accuracy").get_by_label("threshold, typed")
    page.keyboard.press("PageDown")
    page.keyboard.press("Tab")
    expect(page.locator(".current").get_by_role("slider")).to_be_focused()
    page.keyboard.press("PageDown")
    seen = set()
    until(lambda: seen.add(box.input_value()) or "0.73" in seen)
    assert len(seen) > 2
    page.keyboard.press("PageDown")
    expect(box).to_have_value("0.39")
    page.reload()
    expect(box).to_have_value("0.39")
    for value in ("0.73", "0.50"):
        page.keyboard.press("PageUp")
        expect(box).to_have_value(value)


def test_the_notes_steer_the_deck_scroll_and_survive_reloads(page, small_site):
    visit(page, small_site / "lecture.slides.html")
    box = turn_to(page, "Tuning for accuracy").get_by_label("threshold, typed")
    with page.expect_popup() as popup:
        page.keyboard.press("n")
    notes = popup.value
    for reloaded, coming in (
        (notes, "The next press shows the picture."),
        (page, "moves threshold to 0.73: “At 0.73 the accuracy"),
        (notes, "moves threshold to 0.39"),
        (page, "shows the answer"),
        (notes, "goes on to “Every metric hides something”"),
    ):
        reloaded.reload()
        expect(notes.locator("header")).to_contain_text(coming)
        if "answer" in coming:
            expect(box).to_have_value("0.39")
        notes.keyboard.press("PageDown")
        expect(notes.locator("header")).not_to_contain_text(coming)
    expect(notes.locator("h2")).to_have_text("5. Every metric hides something")
    notes.set_viewport_size({"width": 300, "height": 300})
    notes.keyboard.press("ArrowDown")
    until(lambda: notes.evaluate("scrollY") > 0)
    assert page.url.endswith("#5")


def test_the_lecture_follows_the_teaching_plan(whole_site):
    plan = re.findall(
        r"^\| (\d+)–(\d+) \|", (notebooks.ROOT / "docs/teaching.md").read_text(), re.M
    )
    slides = BeautifulSoup((whole_site / "lecture.slides.html").read_bytes(), "html.parser")(
        "section"
    )
    clock = [re.match(r"Minutes (\S+) to (\S+)", each.aside.b.text).groups() for each in slides]
    assert {start for start, _ in plan} <= {start for start, _ in clock}
    assert clock[-1][1] == plan[-1][1] == "90"
    assert 35 <= len(slides) <= 45


def test_guess_explorer_moves_and_answer_are_steps_of_one_slide(page, small_site):
    page.emulate_media(reduced_motion="reduce")
    visit(page, small_site / "lecture.slides.html")
    slide = turn_to(page, "Tuning for accuracy")
    parts = [
        slide.get_by_text("How many of the five").first,
        slide.locator(".picture"),
        slide.get_by_text("At 0.73 the accuracy"),
        slide.locator("details li").first,
    ]
    for key, visible in (
        ("Shift", "1000"), ("Space", "1100"), ("ArrowDown", "1110"), ("a", "1101"), ("A", "1100"),
        ("ArrowUp", "1110"), ("ArrowLeft", "1100"),
    ):  # fmt: skip
        page.keyboard.press(key)
        assert "".join(str(int(part.is_visible())) for part in parts) == visible, key

    place = page.url
    drag(page, *grip_and_target(slide, "↔", "0.4"))
    page.keyboard.press("ArrowRight")
    expect(slide.get_by_label("threshold, typed")).to_have_value("0.41")
    assert page.url == place
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    expect(parts[2]).to_be_visible()
    slide = turn_to(visit(page, small_site / "01_thresholds.slides.html"), "A show of hands")
    for is_open in (True, False):
        slide.locator("summary").click()
        assert slide.locator("details p").is_visible() == is_open


def test_pairs_get_t2_before_its_answer_and_the_lecturer_gets_notes(page, whole_site):
    visit(page, whole_site / "lecture.slides.html")
    slide = turn_to(page, "Your turn: T2 = 0.15")
    expect(slide.locator("img")).to_be_visible()
    expect(slide.locator(".body table")).to_be_hidden()
    with page.expect_popup() as popup:
        page.keyboard.press("n")
    # Until its script has run, this window holds the whole deck, with every slide's notes.
    expect(popup.value.locator("body > header")).to_contain_text("The next press")
    expect(popup.value.locator("body")).to_contain_text(
        "T2 flags everything except the two negatives"
    )
    popup.value.keyboard.press("Space")
    expect(slide.locator(".body table")).to_be_visible()


def test_a_deck_prints_one_slide_to_a_sheet_and_a_page_with_its_answers(page, whole_site):
    visit(page, whole_site / "02_seven_points.slides.html")
    sheets = re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))
    assert len(sheets) == page.locator("section").count()
    visit(page, whole_site / "02_seven_points.html")
    answer = page.get_by_text("Neither changes.")
    expect(answer).to_be_hidden()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(answer).to_be_visible()
