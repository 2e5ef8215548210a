"""What earlier releases promised. The files beside this one were written by those releases.

Never edit or regenerate them. A new release adds a folder of its own.
"""

import ast
import hashlib
import inspect
import json
import pkgutil
import re
import shutil
from functools import cache
from pathlib import Path

import nbformat
import pytest
import torch
from sklearn.metrics import roc_auc_score

from rocedu import AUROC, datasets, exercises, explorers
from rocedu._course import progress
from rocedu._course.lab import course
from rocedu._course.problem import Problem
from rocedu._course.quiz import course as quizzes
from rocedu._course.quiz import exam
from rocedu._course.site import build, running
from tests.course.notebooks import ROOT

RELEASES = [file.parent for file in sorted(Path(__file__).parent.glob("*/public.json"))]
PUBLIC = {each: json.loads((each / "public.json").read_text("utf-8")) for each in RELEASES}
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def every(part):
    """Run a test on each entry of that part, in each release's public.json."""
    entries = [
        pytest.param(public, name, value, id=f"{release.name}-{name}")
        for release, public in PUBLIC.items()
        for name, value in public[part].items()
    ]
    return pytest.mark.parametrize(("public", "name", "promised"), entries)


def parameters(signature):
    """The name, kind and default of each parameter in a signature such as "(a, *, b=1)"."""
    found = ast.parse(f"def f{signature}: ...").body[0].args
    starred, double_starred = ([each] if each else [] for each in (found.vararg, found.kwarg))
    defaults = [None] * (len(found.args) - len(found.defaults)) + found.defaults
    return [
        (arg.arg, kind, ast.literal_eval(value) if value else inspect.Parameter.empty)
        for kind, args, values in (
            (inspect.Parameter.POSITIONAL_OR_KEYWORD, found.args, defaults),
            (inspect.Parameter.VAR_POSITIONAL, starred, [None] * len(starred)),
            (inspect.Parameter.KEYWORD_ONLY, found.kwonlyargs, found.kw_defaults),
            (inspect.Parameter.VAR_KEYWORD, double_starred, [None] * len(double_starred)),
        )
        for arg, value in zip(args, values, strict=True)
    ]


NEW_DEFAULTS = {  # each has its step in CHANGELOG.md
    ("AUROC", "num_thresholds"): None,
    ("auc_interval", "method"): None,
    ("YourPredictions", "fp_cost"): None,
    ("YourPredictions", "fn_cost"): None,
}


@every("signatures")
def test_every_released_call_still_binds_as_it_did(public, name, promised):
    now = inspect.signature(pkgutil.resolve_name(name)).parameters
    then = parameters(promised)
    for position, (parameter, kind, default) in enumerate(then):
        assert now[parameter].kind in (kind, inspect.Parameter.POSITIONAL_OR_KEYWORD)
        default = NEW_DEFAULTS.get((name.split(".")[-1], parameter), default)
        assert default is inspect.Parameter.empty or now[parameter].default == default
        if kind is inspect.Parameter.POSITIONAL_OR_KEYWORD:
            assert list(now)[position] == parameter
    added = [now[key] for key in now.keys() - {parameter for parameter, _, _ in then}]
    assert [each.name for each in added if each.default is each.empty] == []


def example(kind):
    seven = datasets.seven_points()
    makers = {
        "Counts": ("rocedu.confusion_counts", *seven),
        "AUROC": ("rocedu.AUROC",),
        "AucInterval": ("rocedu.auc_interval", *seven),
        "OperatingPoint": ("rocedu.operating_point", *seven, 0.5),
        "AucComparison": ("rocedu.compare_aucs", seven[0], *seven),
        "Predictions": ("rocedu.read_predictions", b"score,label\n0.1,0\n0.9,1\n"),
        "Verdict": ("rocedu.exercises.check", "trapezoid", lambda x, y: 0),
        "Quiz": ("rocedu.exercises.quiz", "01"),
        "Audit": ("rocedu.exercises.audit", 1),
        "YourPredictions": ("rocedu.explorers.YourPredictions", b"score,label\n0.1,0\n0.9,1\n"),
    }
    name, *arguments = makers[kind]
    return pkgutil.resolve_name(name)(*arguments)


@every("attributes")
def test_every_released_attribute_is_there(public, name, promised):
    made = example(name)
    assert [each for each in promised.split() if not hasattr(made, each)] == []


def test_the_form_has_every_released_control():
    promised = {name for public in PUBLIC.values() for name in public.get("form", [])}
    controls = example("YourPredictions").controls
    assert promised - set(controls) == {"keep"}


@cache
def explorer_called(name):
    scores, labels = datasets.seven_points()
    given = {"labels": labels, "images": torch.zeros(7, 8, 8), "kinds": labels}
    given |= {"scores_by_weight": {1: scores, 2: scores}, "models": {"a": scores}}
    given |= {"runs": {"a": [scores, scores]}, "groups": dict.fromkeys("ab", (scores, labels))}
    given |= {"aucs_by_features": {10: (scores, scores), 100: (scores, scores)}}
    if name == "TheRest":
        labels = given["labels"] = torch.arange(6) % 3
        scores = torch.eye(3)[labels]
    kind = getattr(explorers, name)
    return kind(*(given.get(key, scores) for key in inspect.signature(kind).parameters))


@pytest.mark.filterwarnings("ignore:The AUC is undefined")  # seven points on three ranks
@every("stops")
def test_every_released_slider_still_takes_its_values(public, name, promised):
    explorer = explorer_called(name)
    assert list(explorer.controls) == list(promised)
    for key, values in promised.items():
        values = [step / 100 for step in range(101)] if values == "hundredths" else values
        assert [value for _, value in explorer.controls[key].options if value in values] == values
    assert list(explorer.numbers) == public["numbers"][name]


@cache
def numbers_of_arguments(name):
    seen = set()
    exercises.check(name, lambda *arguments: seen.add(len(arguments)))
    return seen


@every("exercises")
def test_every_released_exercise_passes_as_many_arguments(public, name, promised):
    assert numbers_of_arguments(name) == {promised}


@every_release
def test_every_released_make_target_is_there(release):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M)
    assert set(PUBLIC[release]["make"].split()) <= set(targets)


def loaded(file, **options):
    """Each file holds the seven points, counted by a metric called `auc` beside a linear layer."""
    model = torch.nn.ModuleDict({"layer": torch.nn.Linear(1, 1), "auc": AUROC(**options)})
    checkpoint = torch.load(file, weights_only=True)
    model.load_state_dict(checkpoint)
    if "grid_version" not in model.auc.state_dict():  # the default takes the counts onto its grid
        torch.testing.assert_close(dict(model.state_dict()), dict(checkpoint), rtol=0, atol=0)
    return model.auc


@every_release
@pytest.mark.parametrize(
    ("file", "grid", "size"),
    [
        ("default_grid.pt", None, None),
        ("default_grid.pt", None, 200),
        ("own_grid.pt", [0.15, 0.25, 0.5], None),
    ],
)
def test_a_released_checkpoint_loads_and_counts_on(release, file, grid, size):
    if size and "auc.grid_version" in torch.load(release / file, weights_only=True):
        with pytest.raises(ValueError, match=r"Load it into `AUROC\(\)`"):
            loaded(release / file, num_thresholds=size)
        return
    metric = loaded(release / file, num_thresholds=size, thresholds=grid)
    assert (metric.counts().positives, metric.counts().negatives) == (3, 4)
    assert metric.counts().roc_auc() == 7 / 8
    if grid is None:
        assert metric.compute() == 7 / 8
    if grid is size is None and release.name != "3f3a4ab":  # its default was the even grid
        with pytest.raises(ValueError, match=r"AUROC\(200\)"):
            metric.update([0.05], [1])
        return
    metric.update([0.05], [1])
    assert metric.counts().roc_auc() == (21 / 32 if grid is None else 23 / 32)


@pytest.mark.parametrize("release", ["a8f4ff2", "288faee", "3f3a4ab"])
def test_a_released_weighted_checkpoint_loads_and_counts_on(release):
    file = Path(__file__).parent / release / "weighted.pt"
    metric = loaded(file, weighted=True, num_thresholds=None if release == "3f3a4ab" else 200)
    assert loaded(file, weighted=True).counts().roc_auc() == pytest.approx(
        metric.counts().roc_auc()
    )
    metric.update([0.05], [1], weights=[0.5])
    scores, labels = (column.tolist() for column in datasets.seven_points())
    weights = [0.5, 0.25, 1.5, 0.75, 1, 2, 0.125, 0.5]
    expected = roc_auc_score([*labels, 1], [*scores, 0.05], sample_weight=weights)
    assert metric.counts().roc_auc() == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("release", ["a8f4ff2", "288faee", "3f3a4ab"])
def test_a_model_that_was_pickled_whole_counts_on_with_its_own_grids(release):
    model = torch.load(Path(__file__).parent / release / "whole_model.pt", weights_only=False)
    assert [metric.counts().roc_auc() for metric in model.values()] == [7 / 8, 7 / 8]
    if release != "3f3a4ab":
        with pytest.raises(ValueError, match="even grid needs scores in"):
            model.default.update([-3.0], [1])
    for metric in model.values():
        metric.update([0.05], [1])
    assert [metric.counts().roc_auc() for metric in model.values()] == [21 / 32, 23 / 32]
    copy = torch.nn.ModuleDict({"own": AUROC(thresholds=[0.15, 0.25, 0.5])})
    copy["default"] = AUROC(None if release == "3f3a4ab" else 200)
    copy.load_state_dict(model.state_dict())
    assert copy.default.counts() == model.default.counts()


@every_release
def test_under_a_released_record_a_deleted_lesson_stays_so_and_new_ones_come(release, tmp_path):
    shutil.copy(release / "rocedu-versions.json", tmp_path / ".rocedu-versions.json")
    added, _ = course.copy_lessons(tmp_path, ["01_thresholds.ipynb"])
    record = json.loads((release / "rocedu-versions.json").read_text())
    assert set(added) == {"01_thresholds.ipynb", *course.names() - record.keys()}
    assert "02_seven_points.ipynb" not in added


@every_release
def test_a_released_record_of_versions_tells_which_lessons_are_newer(release, tmp_path):
    shutil.copy(release / "rocedu-versions.json", tmp_path / ".rocedu-versions.json")
    record = json.loads((release / "rocedu-versions.json").read_text())
    for name in record:
        (tmp_path / name).write_text("mine")
    _, outdated = course.copy_lessons(tmp_path)
    contents = {name: (ROOT / "notebooks" / name).read_text("utf-8") for name in record}
    now = {name: hashlib.sha256(text.encode()).hexdigest() for name, text in contents.items()}
    assert outdated == [name for name in record if now[name] != record[name]]
    assert "01_thresholds.ipynb" in outdated
    assert "example_predictions.csv" in record.keys() - outdated  # no release has changed it
    assert {(tmp_path / name).read_text() for name in record} == {"mine"}


def test_every_released_quiz_is_there():
    promised = {name for public in PUBLIC.values() for name in public.get("quizzes", [])}
    assert {"01", "review"} <= promised <= set(quizzes.quizzes())


@pytest.fixture(params=["288faee", "3f3a4ab"])
def written(request, tmp_path):
    """A site of one notebook, old.ipynb, and an exam of two papers, each with its record."""
    shutil.unpack_archive(Path(__file__).parent / request.param / "folders.zip", tmp_path)
    return tmp_path


def test_a_released_site_is_replaced_unless_a_page_was_edited(written, monkeypatch):
    monkeypatch.setattr(running, "run", lambda lesson: None)  # text needs no kernel
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# New")])
    nbformat.write(notebook, written / "new.ipynb")
    site = written / "site"
    as_built = (site / "old.html").read_bytes()
    (site / "old.html").write_text("mine")
    with pytest.raises(Problem, match=r"old\.html"):
        build.write(site, written)
    assert (site / "old.html").read_text() == "mine"
    (site / "old.html").write_bytes(as_built)
    assert build.write(site, written) == []
    assert {path.name.split(".")[0] for path in site.glob("[!.]*")} == {"index", "new"}


def test_a_released_exams_key_is_never_changed(written):
    before = {path: path.read_bytes() for path in written.glob("exam/*")}
    for lesson, papers, seed in (("01", 2, None), ("03", 1, None), ("03", 2, 5)):
        with pytest.raises(Problem, match="would change the key"):
            exam.write(written / "exam", [lesson], papers, seed)
    assert {path: path.read_bytes() for path in written.glob("exam/*")} == before


def test_the_last_releases_exam_can_be_added_to(tmp_path):
    shutil.unpack_archive(Path(__file__).parent / "3f3a4ab/folders.zip", tmp_path)
    key = (tmp_path / "exam/key.csv").read_bytes()
    exam.write(tmp_path / "exam", ["03"], 3, moodle=True)
    assert (tmp_path / "exam/key.csv").read_bytes().startswith(key + b"3,1,")


def test_progress_reads_a_released_notebook():
    assert (
        "  hard_label_auc: passed\n  undo_weight: not yet\n  paired_se: not tried\n  HALF: passed\n"
        "  quiz 01: 4 of 5 at the first try\n  audit 1: 3 of 3 at the first try\n"
    ) in progress.report(Path(__file__).parent / "3f3a4ab/answers.ipynb")
