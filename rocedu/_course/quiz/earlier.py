"""The exam that a folder already holds. Its papers may be printed, so its key may only grow."""

import re
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

from bs4 import BeautifulSoup

from rocedu._course.problem import Problem

KEY = "key.html"  # it alone names the seed, so papers can be handed out with their folder


class EarlierExam:
    """`files` are those that are still there, which in a new folder is none."""

    def __init__(self, folder: Path, recorded: Iterable[str]) -> None:
        self.folder = folder
        paths = {name: folder / name for name in (KEY, "paper-001.html", *recorded)}
        self.files = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
        self._key = _lines(self.files.get(KEY, b""))

    def seed(self) -> int:
        """Its seed, or a new one for a new exam."""
        if found := re.search(r"with the seed (-?\d+)\.$", "\n".join(self._key), re.M):
            return int(found[1])
        if self.files:
            raise Problem(
                f"Nothing was written. {self.folder} holds an exam, but no {KEY} that names its "
                "seed. To add to it, put its key back, or pass its --seed. For a new exam, name "
                "another folder."
            )
        return secrets.randbelow(10**12)

    def refuse_to_change(self, files: Mapping[str, bytes]) -> None:
        if self._key:
            stays = _lines(files[KEY])[: len(self._key)] == self._key
        else:  # the teacher has put it away, so the other files must speak for it
            old = {name: x for name, x in self.files.items() if not name.endswith(".xml")}
            stays = all(
                _gist(name, files.get(name, b"")).startswith(_gist(name, content))
                for name, content in old.items()
            )
        if not stays:
            papers = sum(line.startswith("Paper ") for line in self._key)
            says = f" It has {papers} papers, and says: “{self._key[0]}”" if self._key else ""
            raise Problem(
                f"Nothing was written, since it would change the key of the exam in {self.folder}."
                f"{says} To add to that exam, give the same --lessons, with their questions "
                "unchanged, and at least as many --versions. For a new exam, name another folder."
            )


def _gist(name: str, content: bytes) -> bytes:
    """Of a paper, only its title and its questions, since a release may change its look.

    A picture counts by its description, since another machine draws other pixels.
    """
    if not name.endswith(".html"):
        return content
    page = BeautifulSoup(content.decode(errors="replace"), "html.parser")
    for picture in page.select("img"):
        picture.attrs = {"alt": picture.get("alt") or ""}
    return b"".join(each.encode() for each in page.select("h1, p, img"))


def _lines(key: bytes) -> list[str]:
    page = BeautifulSoup(key.decode(errors="replace"), "html.parser")
    return [" ".join(each.get_text(" ").split()) for each in page.select("h2, p")]
