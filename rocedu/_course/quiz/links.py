"""A quiz's links in Jupyter, which opens a notebook only from a link that it has drawn itself.

So each link gets a hidden twin in an ordinary output, and notebook.js passes the clicks on.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from rocedu._course import session
from rocedu._course.templates import render
from rocedu._course.work.records import DAMAGE


def twins(links: Iterable[str], folder: Path) -> dict[str, Any]:
    """The hidden output. A twin's text is the link that it stands for."""
    addresses = {link: _by_cell(link, folder) for link in sorted(links) if link}
    data = {"text/html": render("quiz/paper.html", "twins", addresses)}
    return {"output_type": "display_data", "data": data, "metadata": {}}


def _by_cell(link: str, folder: Path) -> str:
    """Name the section's cell, since Jupyter misses a heading that has a comma or a % in it.

    If the notebook has been renamed, the one that has the section stands in for it.
    """
    page, _, section = map(unquote, link.partition("#"))
    if not page.endswith(".ipynb") or "://" in page:
        return link
    is_there = (folder / page).exists()
    for name in [page] if is_there else [path.name for path in session.notebooks_in(folder)]:
        with suppress(*DAMAGE):
            cells = _sections(folder / name, (folder / name).stat().st_mtime_ns)
            return f"{quote(name)}#cell-id={cells[section]}"
    return link  # then it is for Jupyter to say what is wrong


@lru_cache(256)
def _sections(notebook: Path, saved_at: int) -> dict[str, str]:
    """The id of each heading's cell, by the heading's anchor."""
    found: dict[str, str] = {}
    for cell in json.loads(notebook.read_bytes())["cells"]:
        if cell["cell_type"] == "markdown":
            for heading in re.findall(r"^#+ +(.*)", "".join(cell["source"]), re.M):
                found.setdefault(heading.replace(" ", "-"), cell["id"])
    return found
