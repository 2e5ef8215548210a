"""The form's controls: what they show of the choices, and what a change to one chooses."""

from dataclasses import replace
from typing import Any

import anywidget
import ipywidgets
import traitlets

from rocedu._course.player.scripts import joined
from rocedu._course.report.analysis import Report
from rocedu._course.report.choices import COLUMNS, Choices
from rocedu._reading.rows import class_key
from rocedu._reading.source import MAX_BYTES
from rocedu._reading.table import Table

TITLES = {  # in the order of the form, two to a row
    "upload": "Upload a file",
    "path": "or its path",
    "score": "score column",
    "lower_is_positive": "lower is positive",
    "label": "label column",
    "positive": "positive class",
    "second": "compare with",
    "second_lower_is_positive": "lower is positive there",
    "group": "patient or unit id",
    "by": "subgroups by",
    "fp_cost": "false alarm costs",
    "fn_cost": "miss costs",
    "specificity": "or specificity",
    "fixed": "keep this threshold",
    "decision": "decision column",
    "sheet": "sheet",
    "encoding": "encoding",
    "save": "Save the report",
}
NUMBERS = ("specificity", "fp_cost", "fn_cost")  # whose fields show 0 for none
_BOXES = {"lower_is_positive": "score", "second_lower_is_positive": "second"}  # and their menus
_AUTOMATIC, _NOTHING = "(automatic)", "(nothing)"
# Colab shows no widget with the styles that ipywidgets 8 gave to text, HTML and checkboxes.
PLAIN = {"_model_name": "DescriptionStyleModel"}


class Upload(anywidget.AnyWidget):
    """Like FileUpload, but the file comes in pieces: a large message would cut the connection."""

    _esm = joined("player/parts.js", "report/upload.js")
    description = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(MAX_BYTES).tag(sync=True)
    value: Any = traitlets.Any(())

    def __init__(self, **look: Any) -> None:
        super().__init__(**look)
        self._pieces: dict[int, bytes] = {}
        self.on_msg(self._receive)

    def _receive(self, _: object, about: dict[str, Any], buffers: list[bytes]) -> None:
        if buffers:
            self._pieces[about["piece"]] = buffers[0]
        else:
            pieces, self._pieces = self._pieces, {}
            self.value = [about | {"content": b"".join(map(pieces.pop, range(about["pieces"])))}]


class _Controls(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        hint = "Drop that line: an upload is kept at once." * (name == "keep")
        raise KeyError(f"No control is called {name!r}. {hint or 'They are ' + ', '.join(self)}")


def make() -> dict[str, Any]:
    def one(name: str) -> Any:
        look = {"description": TITLES[name], "layout": {"width": "auto"}}
        if name in ("upload", "save"):
            return (Upload if name == "upload" else ipywidgets.Button)(**look)
        if name in (*_BOXES, "fixed"):
            return ipywidgets.Checkbox(indent=False, style=PLAIN, **look)
        look["style"] = PLAIN | {"description_width": "8.5em"}
        if name in ("path", "sheet", "encoding"):
            hint = "then press Enter" if name == "path" else _AUTOMATIC
            return ipywidgets.Text(placeholder=hint, continuous_update=False, **look)
        return (ipywidgets.FloatText if name in NUMBERS else ipywidgets.Dropdown)(**look)

    return _Controls({name: one(name) for name in TITLES})


def chosen(controls: dict[str, Any], name: str, choices: Choices, report: Report | None) -> Choices:
    """The choices, after a change to one control."""
    value, now = controls[name].value, report.settled if report else choices
    turned, changes = set(choices.lower_is_positive), dict[str, Any]()
    if name in _BOXES:  # the direction belongs to the column, and may wait for one
        turned ^= {vars(now)[_BOXES[name]] or (name == "lower_is_positive")} - {False}
    elif name in ("threshold", "fixed"):
        fixed = report.threshold if report and value else None
        changes = {"threshold": value if name == "threshold" else fixed, "specificity": None}
    elif name in COLUMNS and value is not None:
        changes[name] = False if value == "no decision" else controls[name].label
    else:
        changes[name] = value or None
    if name == "specificity" or (name == "score" and changes[name] != now.score):
        changes["threshold"] = None
    elif name in ("fp_cost", "fn_cost"):
        changes["specificity"] = None
    elif name == "second" and not now.second and controls["second_lower_is_positive"].value:
        turned.add(changes[name])
    if name == "second":  # so that one column's tick does not wait for the next column
        controls["second_lower_is_positive"].value = False
    return replace(choices, lower_is_positive=tuple(turned), **changes)


def fill(
    controls: dict[str, Any], choices: Choices, table: Table | None, report: Report | None
) -> None:
    """Make the controls show the choices."""
    columns, given = table.columns if table else [], vars(choices)
    for menu in COLUMNS:
        options: dict[str, Any] = {_AUTOMATIC if menu in ("score", "label") else _NOTHING: None}
        options |= {"False": "no decision"} if menu == "decision" else {}
        _offer(controls[menu], options | {x.name: x.position for x in columns}, given[menu])
    now = report.settled if report else choices
    labels = [x for x in columns if now.label in (x.name, x.position)] or columns
    texts = {each.key: each.text for x in labels if x.has_classes for each in x.classes}
    positive = texts.get(class_key(str(choices.positive)), choices.positive)
    _offer(controls["positive"], {_AUTOMATIC: None} | {x: x for x in texts.values()}, positive)
    for box, menu in _BOXES.items():
        if column := vars(now)[menu] or menu == "score":
            waits = menu == "score" and True in choices.lower_is_positive
            controls[box].value = waits or column in choices.lower_is_positive
    controls["fixed"].value = choices.threshold is not None
    for name in NUMBERS:
        controls[name].value = given[name] or 0
    for name in ("sheet", "encoding"):
        controls[name].value = "" if given[name] is None else str(given[name])


def _offer(menu: Any, options: dict[str, Any], chosen: object) -> None:
    """A choice that the file lacks stays in the menu, and the report says what is wrong."""
    label = next(iter(options)) if chosen is None else str(chosen)
    menu.options = tuple((options | {label: options.get(label, label)}).items())
    menu.value = options.get(label, label)  # ipywidgets takes None for no choice, and shows a blank
    menu.label = label
