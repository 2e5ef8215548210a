"""Copy the lessons into a learner's folder, without ever changing what is there."""

import json
import os
import tempfile
from collections.abc import Collection
from pathlib import Path

from rocedu._course.folder import checksum, read_record, write

FIRST_LESSON = "00_start_here.ipynb"
VERSIONS = ".rocedu-versions.json"  # file name -> SHA-256 of the version that was copied


def lessons() -> Path:
    """The lessons' folder: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parents[2]
    installed = package / "notebooks"
    return installed if installed.is_dir() else package.parent / "notebooks"


def default_folder() -> Path:
    """The course folder that we are in, or else my-course."""
    here = Path.cwd()
    inside = (each for each in (here, *here.parents) if os.path.exists(each / VERSIONS))
    return next(inside, Path("my-course"))


def names() -> list[str]:
    return [path.name for path in sorted(lessons().glob("[!._]*.*"))]


def copy_lessons(folder: Path, restore: Collection[str] = ()) -> tuple[list[str], list[str]]:
    """Add the files that are new to `folder`, and any to `restore`. One that was deleted stays so.

    Return the names of those added, and of those that are there but have a newer version.
    """
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()  # fail now if the learner could not save here
    before = read_record(folder / VERSIONS)
    record, added, outdated = dict(before), [], []
    for name in names():
        target, content = folder / name, (lessons() / name).read_bytes()
        if not os.path.lexists(target):
            if name in record and name not in restore:
                continue
            write(folder, {name: content})
            added.append(name)
        if name not in record or (target.is_file() and target.read_bytes() == content):
            record[name] = checksum(content)
        elif record[name] != checksum(content):
            outdated.append(name)
    if record != before:
        write(folder, {VERSIONS: json.dumps(record, indent=1).encode()})
    return added, outdated
