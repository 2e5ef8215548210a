"""The one way to write files. A folder may hold other people's files too.

A record in the folder lists what was written there, with each file's checksum. A file is ours
to replace or remove only while it is just as the record has it.
"""

import hashlib
import json
import os
import stat
from collections.abc import Iterable, Mapping
from contextlib import suppress
from errno import EACCES
from pathlib import Path

from rocedu._course.problem import Problem

_DRAFT, _SAVED = ".rocedu-draft-", ".rocedu-saved.json"


def checksum(content: bytes) -> str:
    """The same after git has changed a file's line ends."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def read_record(path: Path) -> dict[str, str]:
    """File names and their checksums. A record that is missing or damaged lists nothing."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def refuse_others(
    folder: Path, names: Iterable[str], ours: Mapping[str, str], hint: str = ""
) -> None:
    """Stop if any of these names is taken by a file that is not just as we wrote it."""
    taken = [name for name in sorted(names) if os.path.lexists(folder / name)]
    if others := [name for name in taken if not _holds(folder, name, ours.get(name))]:
        raise Problem(
            f"Nothing was written, since it would overwrite or remove {', '.join(others)} in "
            f"{folder.absolute()}. rocedu did not write that, or it has been changed since. "
            f"Move it away, or write somewhere else. {hint}".rstrip()
        )


def fill(folder: Path, files: Mapping[str, bytes], record: str, ours: Mapping[str, str]) -> None:
    """Put `files` in the place of `ours`, and list them in `record`. A failure changes nothing."""
    sums = {name: checksum(content) for name, content in files.items()}
    changing = {name for name in {*files, *ours} if not _holds(folder, name, sums.get(name))}
    refuse_others(folder, changing, ours)
    # A file of somebody else's that already has the right content stays theirs.
    listed = {name: sums[name] for name in sorted(files) if name in changing or name in ours}
    for draft in folder.glob(f"{_DRAFT}*"):  # of a run that was killed
        draft.unlink()
    # The record comes first, so that whenever a run is killed, it lists all that is ours.
    contents = {record: json.dumps(listed, indent=1).encode()}
    contents |= {name: content for name, content in files.items() if name in changing}
    write(folder, contents, remove=changing)


def saved_in(folder: Path) -> dict[str, str]:
    return read_record(folder / _SAVED)


def save(path: Path, content: bytes) -> None:
    """Write one file that the user has named, such as a report."""
    folder, ours = path.parent, saved_in(path.parent)
    if not _holds(folder, path.name, checksum(content)):
        refuse_others(folder, [path.name], ours)
        record = json.dumps(ours | {path.name: checksum(content)}, indent=1).encode()
        write(folder, {path.name: content, _SAVED: record})


def write(folder: Path, files: Mapping[str, bytes], remove: Iterable[str] = ()) -> None:
    """Write all the files or none, and remove those named. Old and new never lie side by side.

    This asks no questions. It is for names that are free, or that were found to be ours.
    """
    drafts = {name: folder / f"{_DRAFT}{os.getpid()}-{n}" for n, name in enumerate(files)}
    stale = list(remove)

    def finish() -> None:
        while stale:
            (folder / stale[-1]).unlink(missing_ok=True)
            stale.pop()
        for name, draft in drafts.items():
            if draft.exists():
                draft.replace(folder / name)

    try:
        for name, content in files.items():  # a full disk stops it here, with nothing changed
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            drafts[name].write_bytes(content)
        for name in (*stale, *files):
            _check_free(folder / name)
        try:
            finish()
        except KeyboardInterrupt:  # too late to go back, and the rest takes only a moment
            finish()
            raise
    except OSError as error:
        # The user knows nothing of a draft or a hidden record. A full disk names no file at all.
        meant = {str(draft): name for name, draft in drafts.items()}.get(error.filename)
        if error.filename and not meant:
            raise
        place = folder / meant if meant and not meant.startswith(".") else folder.absolute()
        raise OSError(error.errno, error.strerror, str(place)) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):  # it has been renamed, or could not be made
                draft.unlink()


def _check_free(file: Path) -> None:
    """Windows removes no file that is read-only, or open elsewhere. Find that out beforehand."""
    if not file.is_file():
        return
    if not file.stat().st_mode & stat.S_IWUSR:
        raise PermissionError(EACCES, "Nothing was written. Make this file writable", str(file))
    try:
        file.rename(file)  # it changes nothing, and fails where removing would
    except PermissionError as error:
        why = "Nothing was written. Close this file in the program that has it open"
        raise PermissionError(EACCES, why, str(file)) from error


def _holds(folder: Path, name: str, wanted: str | None) -> bool:
    file = folder / name
    is_inside = file.resolve().is_relative_to(folder.resolve()) and not file.is_symlink()
    return is_inside and file.is_file() and checksum(file.read_bytes()) == wanted
