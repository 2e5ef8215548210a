"""The mechanism: frames, their keys, and the widget that hands them out."""

import inspect
import random
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from rocedu import datasets, explorers
from rocedu._course.player import svg
from tests.course.lessons.test_sweeps import CASES, SEVEN, made, on_grid


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_every_setting_has_its_frames_among_those_drawn_ahead(name):
    explorer, chance = getattr(explorers, name)(*CASES[name][0]), random.Random(0)
    ahead = set(explorer._player.scene["ahead"])
    for _ in range(8):
        for control in explorer.controls.values():
            control.index = chance.randrange(len(control.options))
        assert set(explorer._player.shown) <= ahead


def test_shared_frames_give_each_setting_its_own_area_and_names():
    explorer, chance = explorers.Trapezoids(*SEVEN), random.Random(0)
    for _ in range(25):
        values = {name: chance.randrange(101) / 100 for name in explorer.controls}
        for name, value in values.items():
            explorer.controls[name].value = value
        assert explorer.numbers["area"] == f"{float(on_grid(list(values.values()))[0]):.3f}"
        together = {}
        for name, value in values.items():
            together.setdefault((SEVEN[0] > value).sum(), []).append(name.upper())
        top = ElementTree.fromstring(f"<g>{list(explorer._player.shown.values())[-1]['svg']}</g>")
        assert sorted(top.itertext()) == sorted(map(",".join, together.values()))


def test_a_picture_with_too_many_frames_is_drawn_as_it_is_explored():
    explorer = explorers.Trapezoids(*datasets.d1())
    assert explorer._player.whole()["frames"] == {}
    for name, value in zip(explorer.controls, (0.5, 0.5, 1, 1), strict=True):
        explorer.controls[name].value = value
    assert explorer.numbers["area"] == "0.750"


def test_controls_and_player_keep_in_step_both_ways():
    explorer, seen = explorers.Trapezoids(*SEVEN), []
    explorer.controls["t3"].observe(lambda _: seen.append(explorer.numbers["area"]), "value")
    explorer._player.set_state({"setting": [0, 15, 30, 90]})
    assert [each.value for each in explorer.controls.values()] == [0, 0.15, 0.3, 0.9]
    assert seen == ["0.917"]
    explorer.controls["t2"].value = 0.5
    assert explorer._player.setting == [0, 50, 30, 90]


def test_a_failure_is_shown_and_not_kept(monkeypatch):
    explorer = explorers.Threshold(*SEVEN)
    with monkeypatch.context() as patch:
        patch.setattr("rocedu.plots.confusion_matrix", lambda *_: int("<b>"))
        explorer.controls["threshold"].value = 0.25
        assert explorer.numbers == {}
    assert explorer._player.shown["0|0.25"]["error"].startswith("ValueError")
    assert explorer.numbers["TPR"] == "0.667"


def test_frames_drawn_on_several_threads_are_those_drawn_on_one():
    alone, shared = made("RocTrace"), explorers.RocTrace(*SEVEN)
    keys = alone._player.scene["ahead"][::4]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared._frames.__getitem__, keys)) == [alone._frames[k] for k in keys]


def test_a_users_text_stays_text_in_a_frame():
    kinds = ["<b>", '" x="1.23456', "$x$", "&"]
    images = [[[0, 1], [1, 0]]] * 4
    explorer = explorers.Errors([0.9, 0.8, 0.1, 0.2], [0, 0, 1, 1], images, kinds)
    frame = explorer._player.shown["0|0.50"]["svg"]
    texts = set(ElementTree.fromstring(f'<g xmlns:xlink="x">{frame}</g>').itertext())
    assert {"<b>: 0.9", '" x="1.23456: 0.8', "$x$: 0.1", "&: 0.2"} <= texts


def test_matplotlib_still_has_the_private_methods_that_write_text_as_text():
    for name in ("_draw_text_as_path", "_draw_text_as_text"):
        assert list(inspect.signature(getattr(RendererSVG, name)).parameters)[:5] == [
            *("self", "gc", "x", "y", "s")
        ], "matplotlib has changed. Mend _Renderer in player/svg.py."
    figure = Figure(dpi=svg.DPI)
    drawn = svg.as_svg(figure, [figure.text(0.5, 0.5, "words")], "p")
    assert [(each.tag, each.text) for each in ElementTree.fromstring(f"<g>{drawn}</g>")] == [
        ("text", "words")
    ]
