"""`rocedu lab`: copy the lessons, and become JupyterLab."""

import os
import sys
from pathlib import Path

from rocedu._course.lab.course import FIRST_LESSON, VERSIONS, copy_lessons, default_folder, names
from rocedu._course.work import handins
from rocedu._course.work.journal import Journal

SETTINGS = Path(__file__).parent / "settings"


def launch(options: list[str], restore: list[str]) -> None:
    """`options` are JupyterLab's, after the folder if one is named."""
    named = options and not options[0].startswith("-")
    folder = Path(options.pop(0) if named else default_folder()).expanduser().absolute()
    wanted = [name for start in restore for name in _starting_with(start)]
    if not (folder / VERSIONS).exists() and handins.looks_like_a_class(folder):
        sys.exit(
            f"rocedu: {folder} holds many copies of one lesson, and a course folder counts as one "
            "learner. To read hand-ins, use jupyter lab. If they are all yours, run rocedu lab "
            "on a new folder, and move them there."
        )
    try:
        added, outdated = copy_lessons(folder, wanted)
    except OSError as error:
        sys.exit(f"rocedu: cannot write to {folder} ({error.strerror}). Try: rocedu lab DIR")
    Journal(folder).rescue()
    print(f"Your course is in {folder}. Files added: {len(added)}.")
    for name in outdated:
        print(f"{name} has a newer version. To get it, rename yours and add: --restore {name}")
    if kept := [name for name in wanted if name not in added and restore != ["all"]]:
        print(f"Still there, so left alone: {', '.join(kept)}. Rename yours first.")
    if gone := [name for name in names() if not os.path.lexists(folder / name)]:
        print(f"You deleted or renamed {', '.join(gone)}. To get one back, add: --restore NAME")
    sys.stdout.flush()
    _start_jupyterlab(folder, options, is_new=FIRST_LESSON in added)


def _starting_with(start: str) -> list[str]:
    found = [name for name in names() if start == "all" or name.startswith(start)]
    if not found:
        sys.exit(
            f"rocedu: no file of the course starts with {start}. They are {', '.join(names())}"
        )
    return found


def _start_jupyterlab(folder: Path, options: list[str], *, is_new: bool) -> None:
    command = [sys.executable, "-m", "jupyterlab", *options]
    defaults = {
        "ServerApp.root_dir": str(folder),
        # Later on, JupyterLab reopens the tabs that were open.
        "LabApp.default_url": f"/lab/tree/{FIRST_LESSON}" if is_new else "/lab",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        defaults["ServerApp.allow_root"] = "True"
    given = {option.lstrip("-").split("=")[0] for option in options}
    command += [f"--{name}={value}" for name, value in defaults.items() if name not in given]
    # The settings reach this server alone, and nothing is written to the user's configuration.
    paths = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(paths)
    if sys.platform == "win32":  # it cannot replace a process, and a parent would take the Ctrl-C
        from jupyterlab import labapp

        labapp.main(command[3:])
        os._exit(0)  # after Ctrl-C, Python can wait for ever on a thread that JupyterLab has left
    else:
        os.execv(sys.executable, command)  # which frees the memory that torch took
