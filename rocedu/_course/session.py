"""What a kernel knows of the notebook that it runs."""

import os
from pathlib import Path
from typing import Any

import IPython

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


def notebook_name() -> str:
    """Only a hint: VS Code and Jupyter each give it in their own way, and a rename outdates it."""
    names = _shell().user_ns if is_in_a_kernel() else {}
    return Path(names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")).name


def notebooks_in(home: Path | None) -> list[Path]:
    found = sorted(home.glob("[!.]*")) if home else []
    return [path for path in found if path.suffix.lower() == ".ipynb"]


def variable_for(value: object) -> str:
    """The name that the notebook has given to this object, if any."""
    names = _shell().user_ns if is_in_a_kernel() else {}
    return next((name for name, each in names.items() if each is value and name[0] != "_"), "")
