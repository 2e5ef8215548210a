"""The report under the form, and its copy for a saved notebook."""

from collections.abc import Mapping
from typing import Any

import ipywidgets

from rocedu._course import live
from rocedu._course.report.analysis import Report, plain
from rocedu._course.report.curves import Curves
from rocedu._course.report.fields import PLAIN
from rocedu._course.report.findings import Section
from rocedu._course.templates import render

_REPORT = {"rocedu": {"report": True}}  # on a slide, these outputs go to the notes
_SAVED = "This is a saved report. To go on with it, put its last line into this cell, and run it."
# Two columns and never three; or one, where two would leave a menu too little room.
_COLUMNS = "repeat(auto-fit, minmax(min(100%, max(290px, 40%)), 1fr))"


class View:
    def __init__(self, controls: Mapping[str, Any]) -> None:
        self.curves: Curves | None = None
        self._pictures: dict[str, live.Bundle] = {}  # those that no threshold changes
        self._above, self._below = (ipywidgets.HTML(style=PLAIN) for _ in range(2))
        self._plot, self._copies = ipywidgets.VBox(), list[live.Copy]()
        grid = {"grid_template_columns": _COLUMNS}
        form = ipywidgets.GridBox(list(controls.values()), layout=grid)
        parts = [form, self._above, self._plot, self._below]
        self._widget = ipywidgets.VBox(parts, layout={"max_width": "860px"})
        self._widget.add_class("rocedu-report")

    def show(self, report: Report | None, problem: list[Section], notice: str) -> None:
        if self.curves and not (report and self.curves.shows(report.model)):
            self._plot.children = []
            self.curves.close()
            self.curves, self._pictures = None, {}
        sections = report.sections if report else problem
        texts = [render("report/report.html", "sections", problem, {}), ""]
        if report:
            self.curves = self.curves or Curves(report.model, report.threshold)
            self.curves.controls["threshold"].value = report.threshold
            texts = [report.html(slice(2)), report.html(slice(2, None), self._pictures)]
        self._texts: list[live.Bundle] = [
            ({"text/html": texts[0], "text/plain": plain(sections[:2])}, _REPORT),
            ({"text/html": texts[1], "text/plain": plain(sections[2:])}, _REPORT),
        ]
        parts = self._parts() if self._copies else []  # a picture that nobody sees is not drawn
        for copy, part in zip(self._copies, parts, strict=False):
            copy.rewrite(part)  # first, so that whatever can be read can also be saved
        self._above.value = render("report/report.html", "status", notice, texts[0])
        self._plot.children = [self.curves.player] if self.curves else []
        self._below.value = texts[1]

    def display(self) -> None:
        if not live.is_for_the_site():
            live.show(self._widget, ({"text/plain": _SAVED}, {}))
        self._copies = [live.Copy(part) for part in self._parts()]

    def _parts(self) -> list[live.Bundle]:
        above, below = self._texts
        return [above, self.curves.still() if self.curves else ({"text/plain": ""}, {}), below]
