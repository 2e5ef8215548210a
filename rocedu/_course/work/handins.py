"""Whose records are whose. Nothing here works out who a student is.

A course folder is one learner. In any other folder, each file, folder or zip is one hand-in.
"""

import io
import re
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from rocedu._course.lab.course import VERSIONS
from rocedu._course.problem import Problem
from rocedu._course.work import journal, older
from rocedu._course.work.records import DAMAGE, Record

_MOST_BYTES, _MOST_ZIPS = 100_000_000, 3  # of a file within a zip; of zips within each other
_UNREADABLE = (*DAMAGE, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
_MOST_COPIES = 2  # of one piece of work, for a folder to be taken for one student's
_AGAIN = re.compile(r"-Copy\d+|/Versi\w+ \d+(?=/)")
_SUBMITTED = "Submitted files"  # where Teams has a folder for each student


@dataclass(frozen=True)
class Item:
    """A folder or a file. `path` starts with the name of what was passed, and may enter zips."""

    path: PurePosixPath
    kind: str  # "folder", "notebook", "journal", "versions", "damaged" or "other"
    records: list[Record] = field(default_factory=list)


@dataclass(frozen=True)
class HandIn:
    path: PurePosixPath
    items: list[Item]

    def of_kind(self, kind: str) -> list[Item]:
        return [item for item in self.items if item.kind == kind]

    @property
    def courses(self) -> set[PurePosixPath]:
        return {item.path.parent for item in self.of_kind("versions")}

    def parts(self) -> list["HandIn"]:
        """Each file, folder or zip in it. A journal that lies among hand-ins is nobody's."""
        depth, inside = len(self.path.parts), defaultdict(list)
        for item in self.items:
            if len(item.path.parts) > depth:
                inside[item.path.parts[depth]].append(item)
        return [HandIn(self.path / x, inside[x]) for x in sorted(inside) if x != journal.NAME]

    def copies(self) -> int:
        """In how many places it holds one exercise or quiz, at most.

        A course folder is one place. So are Jupyter's duplicates of a file, and Teams' versions.
        """
        courses, held = self.courses, set()
        for item in self.of_kind("notebook"):
            place = next((x for x in item.path.parents if x in courses), item.path)
            held |= {(record.name, _AGAIN.sub("", str(place))) for record in item.records}
        return max(Counter(name for name, _ in held).values(), default=0)


def read(path: Path) -> list[HandIn]:
    if not path.exists():
        raise Problem(f"There is no folder {path}. Name the one that holds the notebooks.")
    top = PurePosixPath(path.resolve().name or "-")
    whole = HandIn(top, list(_on_disk(path, top)))
    if not whole.of_kind("notebook"):
        raise Problem(f"There are no notebooks that can be read in {path}, nor in its folders.")
    folders = {folder for item in whole.items for folder in item.path.parents[:-2]}
    for folder in sorted(folders):
        if folder.name == _SUBMITTED and folder.with_name("Working files") in folders:
            wanted = path.joinpath(*folder.parts[1:])
            first = "Pass" if wanted.is_dir() else "Unzip it, and pass"
            raise Problem(f"{path} also holds Teams' drafts. {first} this folder: {wanted}")
    return _split(whole)


def looks_like_a_class(folder: Path) -> bool:
    """By its own notebooks and those of its folders. It looks no deeper, as it may be a home."""
    paths = [*folder.glob("[!.]*.ipynb"), *folder.glob("[!.]*/*.ipynb")]
    items = [item for path in paths for item in _on_disk(path, PurePosixPath(path.as_posix()))]
    return HandIn(PurePosixPath(), items).copies() > _MOST_COPIES


def _split(whole: HandIn) -> list[HandIn]:
    """A part with many copies of one piece of work holds several students, and is split in turn."""
    parts = whole.parts()
    if whole.path in whole.courses or not parts:
        return [whole]
    is_wrapped = sum(bool(part.of_kind("notebook")) for part in parts) == 1
    most = 1 if is_wrapped else _MOST_COPIES
    found = []
    for part in parts:
        found += _split(part) if part.copies() > most or part.path.name == _SUBMITTED else [part]
    return found


def _is_shown(name: str) -> bool:
    is_litter = name.startswith(".") or name in ("__MACOSX", "__pycache__", "Thumbs.db")
    return name in (journal.NAME, VERSIONS) or not is_litter


def _on_disk(path: Path, place: PurePosixPath) -> Iterator[Item]:
    may_loop = path.is_symlink() and len(place.parts) > 2
    if may_loop or not path.is_dir():
        yield from _file(place, lambda: path.open("rb"))
        return
    yield Item(place, "folder")
    for child in sorted(path.iterdir()):
        if _is_shown(child.name):
            yield from _on_disk(child, place / child.name)


def _file(place: PurePosixPath, opened: Callable[[], IO[bytes]]) -> list[Item]:
    suffix = place.suffix.lower()
    if place.name == VERSIONS:
        return [Item(place, "versions")]
    if place.name != journal.NAME and suffix not in (".ipynb", ".zip"):
        return [Item(place, "other")]
    try:
        with opened() as file:
            if suffix == ".zip":
                return [Item(place, "folder"), *_in_zip(zipfile.ZipFile(file), place)]
            if suffix == ".ipynb":
                return [Item(place, "notebook", older.in_notebook(file.read()))]
            return [Item(place, "journal", [record for record, _ in journal.parse(file.read())])]
    except _UNREADABLE:
        return [Item(place, "damaged")]


def _in_zip(archive: zipfile.ZipFile, place: PurePosixPath) -> Iterator[Item]:
    def unpacked(member: zipfile.ZipInfo) -> IO[bytes]:
        zips = sum(part.lower().endswith(".zip") for part in place.parts)
        if member.file_size > _MOST_BYTES or zips > _MOST_ZIPS:
            raise ValueError("It is too large, or lies too deep.")
        return io.BytesIO(archive.read(member))

    for member in sorted(archive.infolist(), key=lambda each: each.filename):
        names = PurePosixPath(member.filename.replace("\\", "/").lstrip("/")).parts
        if all(map(_is_shown, names)):
            path = place.joinpath(*names)
            is_folder = member.filename.endswith(("/", "\\"))
            yield from (
                [Item(path, "folder")] if is_folder else _file(path, partial(unpacked, member))
            )
