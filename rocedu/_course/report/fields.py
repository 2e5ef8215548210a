"""The form's controls."""

from collections.abc import Mapping
from typing import Any

import anywidget
import ipywidgets
import traitlets

from rocedu._course.player.scripts import joined
from rocedu._course.report.analysis import Analysis
from rocedu._course.report.choices import COLUMNS, USUAL_COSTS, Choices
from rocedu._course.report.titles import TITLES
from rocedu._reading.rows import class_key
from rocedu._reading.source import MAX_BYTES

AUTOMATIC, NOTHING = "(automatic)", "(nothing)"
BOXES = {"lower_is_positive": "score", "second_lower_is_positive": "second"}  # and their menus
BUTTONS = ("save", "keep")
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


def make() -> dict[str, Any]:
    """Each control by its name."""

    def one(name: str) -> Any:
        look = {"description": TITLES[name], "layout": {"width": "auto"}}
        if name in ("upload", *BUTTONS):
            return (Upload if name == "upload" else ipywidgets.Button)(**look)
        if name in BOXES:
            return ipywidgets.Checkbox(indent=False, style=PLAIN, **look)
        look["style"] = PLAIN | {"description_width": "8.5em"}
        if name in ("path", "sheet", "encoding"):
            hint = "then press Enter" if name == "path" else AUTOMATIC
            return ipywidgets.Text(placeholder=hint, continuous_update=False, **look)
        return (ipywidgets.FloatText if name in USUAL_COSTS else ipywidgets.Dropdown)(**look)

    return {name: one(name) for name in TITLES}


def fill(controls: Mapping[str, Any], choices: Choices, analysis: Analysis) -> None:
    """Make the controls show the choices."""
    columns = analysis.table.columns if analysis.table else []
    for menu in COLUMNS:
        column, blank = analysis.columns.get(menu), AUTOMATIC if menu in COLUMNS[:2] else NOTHING
        positions = {each.name: each.position for each in columns}
        _offer(controls[menu], {blank: None} | positions, column.name if column else choices[menu])
    if label := analysis.columns.get("label"):
        labels = [label]
    else:
        labels = [each for each in columns if each.could_be_labels or not each.is_numeric]
    texts = {each.key: each.text for column in labels for each in column.classes}
    if (positive := choices["positive"]) is not None:
        positive = texts.get(class_key(str(positive)), positive)
    _offer(controls["positive"], {AUTOMATIC: None} | {x: x for x in texts.values()}, positive)
    for box, menu in BOXES.items():
        controls[box].value = choices.turns(menu, analysis.column(menu))
    for name in USUAL_COSTS:
        controls[name].value = choices[name]
    for name in ("sheet", "encoding"):
        controls[name].value = "" if choices[name] is None else str(choices[name])
    controls["keep"].disabled = bool(choices.file.code) or not columns


def _offer(menu: Any, options: dict[Any, Any], chosen: object) -> None:
    """A choice that the file lacks stays in the menu, and the report says what is wrong."""
    entries = {str(name): value for name, value in options.items()}
    label = next(iter(entries)) if chosen is None else str(chosen)
    entries.setdefault(label, label)
    menu.options, menu.label = tuple(entries.items()), label
