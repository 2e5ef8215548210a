"""What a kernel knows of the notebook that it runs."""

import json
import os
from pathlib import Path
from typing import Any

import IPython

from rocedu._course.work.records import DAMAGE

_shell: Any = IPython.get_ipython


def is_in_a_kernel() -> bool:
    return hasattr(_shell(), "kernel")


def folder() -> Path | None:
    """The notebook's folder, if a person is running the cell, and not a build or a test.

    Every front end lets a cell ask its user for input. nbval, nbconvert and nbgrader do not.
    """
    if is_in_a_kernel() and _shell().get_parent().get("content", {}).get("allow_stdin"):
        return Path(_shell().starting_dir)
    return None


def notebook_in(home: Path | None) -> str:
    """The name of the notebook that is running, or "" if that cannot be known.

    VS Code and Jupyter each give the name, but a rename outdates it. Then it may be the only
    notebook that has this cell.
    """
    if not is_in_a_kernel():
        return ""
    given = _shell().user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")
    notebooks, code = notebooks_in(home), _shell().get_parent()["content"].get("code")
    found = [path for path in notebooks if path.name == Path(given).name]
    found = found or [path for path in notebooks if code in _sources(path)]
    return found[0].name if len(found) == 1 else ""


def _sources(notebook: Path) -> list[str]:
    try:
        return ["".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"]]
    except DAMAGE:
        return []


def notebooks_in(home: Path | None) -> list[Path]:
    found = sorted(home.glob("[!.]*")) if home else []
    return [path for path in found if path.suffix.lower() == ".ipynb"]


def variable_for(value: object) -> str:
    """The name that the notebook has given to this object, if any."""
    names = _shell().user_ns if is_in_a_kernel() else {}
    return next((name for name, each in names.items() if each is value and name[0] != "_"), "")
