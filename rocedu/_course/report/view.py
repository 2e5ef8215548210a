"""The report on screen, and the copy of it that a saved notebook holds.

A notebook stores no widgets. So ordinary outputs follow the form's, and are rewritten whenever the
report changes. Only one of the two is shown. The copy takes over if the kernel has gone, or if it
can no longer be rewritten, as in a pasted cell. To tell that, it is stamped afresh whenever the
form is put on a page.
"""

import threading
from collections.abc import Mapping
from functools import partial
from typing import Any

import ipywidgets
from IPython.display import display

from rocedu._course.player.explorer import IF_LOST, Bundle, is_for_the_site
from rocedu._course.report import page
from rocedu._course.report.analysis import Analysis
from rocedu._course.report.curves import Curves
from rocedu._course.report.fields import PLAIN
from rocedu.plots._html import as_html

_Html = partial(ipywidgets.HTML, style=PLAIN)
_NOTHING: Bundle = {"text/plain": ""}, {}
_REPORT = {"report": True}  # on a slide, these outputs go to the notes
_SAVED = (
    "This is a saved report. Running its cell would start afresh, from the file that the cell "
    "names. To carry on from this report, run the lesson's first cell and then the report's last "
    "line."
)


class View:
    def __init__(self, controls: Mapping[str, Any]) -> None:
        self.curves: Curves | None = None
        self._texts = first, second, third = [_Html() for _ in range(3)]
        self._plot = ipywidgets.VBox()
        self._notice, self._picture, self._style = (_Html() for _ in range(3))
        self._style.layout.display = "none"
        grid = {"grid_template_columns": "repeat(2, minmax(0, 1fr))"}
        form = ipywidgets.GridBox(list(controls.values()), layout=grid)
        live = ipywidgets.VBox(
            [form, self._notice, first, self._plot, second, self._picture, third]
        )
        parts = [self._style, _Html(_SAVED).add_class("saved"), live.add_class("live")]
        self._widget = ipywidgets.VBox(parts, layout={"max_width": "860px"}, _view_count=0)
        self._widget.add_class(f"form-{self._widget.model_id}")
        self._widget.observe(self._stamp_afresh, "_view_count")
        self._stamp = 0
        self._stamping = threading.RLock()  # the form may be on the page before its copy is out
        self._copies: dict[Any, tuple[int, Bundle]] = {}  # each output's place and content

    def show(self, analysis: Analysis, notice: str) -> None:
        self._analysis = analysis
        if self.curves and self.curves.model is not analysis.model:
            self._plot.children = []
            self.curves.close()
            self.curves = None
        if analysis.model:
            self.curves = self.curves or Curves(analysis.model, analysis.threshold)
            self.curves.controls["threshold"].value = analysis.threshold
        self._rewrite_copies()  # first, so that whatever can be read can also be saved
        self._notice.value = f'<b role="status">{as_html(notice)}</b>'
        for widget, block in zip(self._texts, analysis.blocks(), strict=True):
            role = "status" if widget is self._texts[0] else "group"  # a status is read aloud
            widget.value = f'<div role="{role}">{page.text(block)}</div>'
        self._plot.children = [self.curves.player] if self.curves else []
        self._picture.value = page.figure(analysis.calibration)

    def display(self) -> None:
        show: Any = display
        with self._stamping:
            self._stamp_afresh()
            if not is_for_the_site():
                bundle = self._widget._repr_mimebundle_() | {"text/plain": _SAVED}
                show(bundle, metadata={"kept below": True}, raw=True)
            for place, (data, about) in enumerate(self._parts()):
                if handle := show(data, metadata=about, raw=True, display_id=True):  # under IPython
                    self._copies[handle] = place, (data, about)

    def document(self, name: str) -> bytes:
        if not self.curves:
            raise ValueError("There is no report to save yet.")
        first, second, third = map(page.text, self._analysis.blocks())
        curves, calibration = map(page.figure, (self.curves.still(), self._analysis.calibration))
        return page.document(f"Report on {name}", [first, curves, second, calibration, third])

    def _parts(self) -> list[Bundle]:
        """The report as five ordinary outputs: text, curves, text, calibration, text."""
        stamped = f'<div class="stamp-{self._stamp}">{{}}</div>'
        first, second, third = (
            (
                {"text/html": stamped.format(page.text(block)), "text/plain": page.plain(block)},
                _REPORT,
            )
            for block in self._analysis.blocks()
        )
        if self._stamp > 1:  # a browser has shown the form
            first[0]["text/html"] += IF_LOST
        data, about = self._analysis.calibration or _NOTHING
        curves = self.curves.still() if self.curves else _NOTHING
        return [first, curves, second, (data, about | _REPORT), third]

    def _rewrite_copies(self) -> None:
        parts = self._parts() if self._copies else []
        for handle, (place, old) in self._copies.items():
            if (part := parts[place]) != old:
                handle.update(part[0], metadata=part[1], raw=True)
                self._copies[handle] = place, part

    def _stamp_afresh(self, *_: object) -> None:
        with self._stamping:
            self._stamp += 1
            self._rewrite_copies()
        form = f".form-{self._widget.model_id}"
        output = f".jp-OutputArea-child:has({form})"
        working = f":has({form}:not(.jupyter-widgets-disconnected)):has(+ * .stamp-{self._stamp})"
        hidden = [f"{output}{working}" + " + *" * place for place in range(1, 6)]  # the copy
        hidden += [
            f"{output}:not({working}) .live",
            f"{form}:not({output}:not({working}) *) .saved",
        ]
        rules = f"{', '.join(hidden)} {{ display: none !important; }}"
        # Notebook 7 would squeeze so tall an output into a small box.
        rules += f".jp-Cell-outputArea:has({form}) {{ max-height: none !important; }}"
        self._style.value = f"<style>{rules}</style>"
