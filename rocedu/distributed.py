"""Run a function on several ranks of this machine, from a notebook cell or a test."""

import contextlib
import locale
import math
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import torch.distributed as dist

from rocedu._core.checks import number, whole_number

__all__ = ["run"]

_Result = TypeVar("_Result")


def run(
    fn: Callable[[int, int], _Result], world_size: int = 2, *, timeout: float = 60
) -> list[_Result]:
    """Call `fn(rank, world_size)` in real processes joined by gloo; return results in rank order.

    `fn` travels by cloudpickle with the variables it uses, so it may be defined in a cell. What
    the ranks print is shown at the end, in rank order. `timeout`, in seconds, includes the few
    that a process needs to start.

    Raises RuntimeError as soon as a rank raises or dies, and TimeoutError if some do not finish.
    No process is left behind, after an interrupt either.
    """
    import cloudpickle

    if not callable(fn):
        raise TypeError(f"fn must be a function of (rank, world_size); got {type(fn).__name__}.")
    world_size, timeout = whole_number(world_size, "world_size", 1), number(timeout, "timeout")
    if not 0 < timeout < math.inf:
        raise ValueError(f"timeout must be a positive number of seconds; got {timeout}.")
    try:
        job = cloudpickle.dumps(fn)
    except (TypeError, pickle.PicklingError) as error:
        raise TypeError(f"fn cannot be sent: {error}. Create that object inside fn.") from error

    with tempfile.TemporaryDirectory(prefix="rocedu-") as name:
        folder = Path(name)
        (folder / "job").write_bytes(job)
        ranks: list[subprocess.Popen[bytes]] = []
        try:
            for rank in range(world_size):
                ranks.append(_start(folder, rank, world_size))
            _wait(ranks, folder, timeout)
        finally:
            for process in ranks:
                _kill(process.pid)
            for rank, process in enumerate(ranks):
                process.communicate()
                sys.stdout.write(_read(folder / f"{rank}.stdout"))
                sys.stderr.write(_read(folder / f"{rank}.stderr"))
        return [pickle.loads((folder / f"{n}.result").read_bytes()) for n in range(world_size)]


def _start(folder: Path, rank: int, world_size: int) -> subprocess.Popen[bytes]:
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(os.path.abspath(entry) for entry in sys.path),
        "RANK": str(rank),
        "LOCAL_RANK": str(rank),
        "WORLD_SIZE": str(world_size),
    }
    environment.setdefault("OMP_NUM_THREADS", "1")  # as under torchrun: the ranks share the cores
    if sys.platform != "win32":  # stay on the loopback interface
        environment["GLOO_SOCKET_IFNAME"] = "lo" if sys.platform == "linux" else "lo0"
    with (folder / f"{rank}.log").open("wb") as log:
        return subprocess.Popen(
            [sys.executable, "-c", "import rocedu; rocedu.distributed._be_a_rank()", folder],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )


def _wait(ranks: list[subprocess.Popen[bytes]], folder: Path, timeout: float) -> None:
    """Return when every rank has written its result. Ranks stay alive until they are stopped."""
    deadline = time.monotonic() + timeout
    while True:
        errors = list(folder.glob("*.error"))
        time.sleep(0.05)  # a death makes the others raise, so give it time to show
        for rank, process in enumerate(ranks):
            if (code := process.poll()) is not None:
                output = _read(folder / f"{rank}.log")[-2000:]
                raise RuntimeError(f"Rank {rank} died with exit code {code}.\n{output}")
        if errors:
            _, rank, trace = min(pickle.loads(path.read_bytes()) for path in errors)
            raise RuntimeError(f"Rank {rank} failed first:\n\n{trace}")
        waiting = [rank for rank in range(len(ranks)) if not (folder / f"{rank}.result").exists()]
        if not waiting:
            return
        if time.monotonic() > deadline:
            raise TimeoutError(
                f"Ranks {waiting} did not finish within {timeout:g} s. Check that every rank makes "
                "the same calls to compute(), counts() and other collectives, or raise `timeout`."
            )


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""


def _be_a_rank() -> None:
    """The program that each process executes. It leaves its outcome in the folder."""
    import cloudpickle

    folder, rank, size = Path(sys.argv[1]), int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    # Move the parent's pipe off standard input. On Windows, a thread that waits on it there can
    # hang a first import of NumPy or SciPy: https://github.com/numpy/numpy/issues/24290
    watcher = threading.Thread(target=_end_with_parent, args=[os.dup(0)])
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    watcher.start()
    # Python's own output is kept apart from gloo's, whose lines come in no fixed order.
    sys.stdout = (folder / f"{rank}.stdout").open("w", buffering=1, encoding="utf-8")
    sys.stderr = (folder / f"{rank}.stderr").open("w", buffering=1, encoding="utf-8")
    if sys.platform == "win32":  # or PyTorch cannot find a folder that has an accent in its name
        locale.setlocale(locale.LC_CTYPE, ".UTF-8")
    try:
        store = dist.FileStore(str(folder / "store"), size)  # type: ignore[attr-defined]
        dist.init_process_group("gloo", store=store, rank=rank, world_size=size)
        fn = pickle.loads((folder / "job").read_bytes())
        kind, outcome = "result", cloudpickle.dumps(fn(rank, size))
    except BaseException:  # noqa: BLE001 (the parent raises it)
        kind, outcome = "error", pickle.dumps((time.time(), rank, traceback.format_exc()))
    sys.stdout.flush()
    sys.stderr.flush()
    draft = folder / f"{rank}.draft"
    draft.write_bytes(outcome)
    draft.replace(folder / f"{rank}.{kind}")
    watcher.join()  # leaving now would break the others' connections, and hide the cause


def _end_with_parent(pipe: int) -> None:
    os.read(pipe, 1)  # the pipe closes however the parent ends
    _kill(os.getpid())


def _kill(pid: int) -> None:
    """End a rank, and on POSIX whatever it started, such as a DataLoader's workers."""
    with contextlib.suppress(OSError):  # it has ended already
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)
