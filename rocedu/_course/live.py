"""The one way to show a live widget, with a copy for a notebook that is saved.

Both go into one output, of which any notebook program shows only the richest form that it can. A
notebook stores no widgets, so `rocedu_saving` takes the widget out, and the copy is what reopens.
"""

import os
from typing import Any

import ipywidgets
from IPython.display import display

Bundle = tuple[dict[str, Any], dict[str, Any]]  # a notebook output's data and metadata

FOR_THE_SITE = "ROCEDU_BUILDING_SITE"  # set in the environment of the site builder's kernels
WIDGET = "application/vnd.jupyter.widget-view+json"
_display: Any = display


def is_for_the_site() -> bool:
    return FOR_THE_SITE in os.environ


def joined(widget: Any, copy: Bundle) -> Bundle:
    view = {} if is_for_the_site() else ipywidgets.Widget._repr_mimebundle_(widget)
    return view | copy[0], {"rocedu": {}} | copy[1]


def show(widget: Any, copy: Bundle) -> None:
    data, metadata = joined(widget, copy)
    _display(data, metadata=metadata, raw=True)


class Copy:
    """A copy that changes. Rewriting an output redraws its widget, so this has an empty one."""

    def __init__(self, copy: Bundle) -> None:
        self._blank, self._copy = ipywidgets.Box(), copy
        data, metadata = joined(self._blank, copy)
        self._output = _display(data, metadata=metadata, raw=True, display_id=True)

    def rewrite(self, copy: Bundle) -> None:
        if self._output and copy != self._copy:  # outside IPython there is no output
            self._copy, (data, metadata) = copy, joined(self._blank, copy)
            self._output.update(data, metadata=metadata, raw=True)


def note(record: dict[str, Any]) -> None:
    """Put data among the cell's outputs. Nothing shows, and nbval has nothing to compare."""
    _display({}, metadata={"rocedu": record}, raw=True)
