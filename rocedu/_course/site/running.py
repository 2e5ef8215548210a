"""Run a notebook in a kernel whose explorers hand over all of their frames."""

import asyncio
import os
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from rocedu._course.live import FOR_THE_SITE, WIDGET
from rocedu._course.player.player import PLAYABLE
from rocedu._course.problem import Problem
from rocedu._course.site.lesson import Lesson
from rocedu._course.site.outputs import NEEDS_A_KERNEL

_SECONDS_FOR_A_CELL = 600


class _Client(NotebookClient):
    """Does not play the browser's part for a widget, which can fail or wait for ever.

    So what `interact` draws at its first setting arrives as the cell's ordinary output.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.with_widgets: set[int] = set()
        self.km = self.create_kernel_manager()
        self.km.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])  # so, this very Python

    def handle_comm_msg(self, outs: list[Any], msg: dict[str, Any], cell_index: int) -> None:
        pass

    def output(self, outs: list[Any], msg: dict[str, Any], display_id: Any, cell_index: int) -> Any:
        data = msg["content"].get("data", {})
        if WIDGET in data:
            self.with_widgets.add(cell_index)
            del data[WIDGET]
            if not any(kind.startswith("image/") for kind in data):
                return None
        return super().output(outs, msg, display_id, cell_index)


def run(lesson: Lesson) -> None:
    """Replace the lesson's outputs with fresh ones."""
    notebook = lesson.notebook
    if notebook.metadata.get("kernelspec", {}).get("language", "python") != "python":
        lesson.notes.append("It is not in Python, so it was not run.")
        return
    client = _Client(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": lesson.path.parent}},
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        timeout=_SECONDS_FOR_A_CELL,
        allow_errors=True,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    try:
        # Windows' default loop cannot wait for a kernel's sockets.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(client.async_execute(env=os.environ | {FOR_THE_SITE: "1"}, cleanup_kc=True))
    except (CellTimeoutError, DeadKernelError) as error:
        raise Problem(f"{lesson.path.name} did not run to its end. {error}") from error

    for index, cell in enumerate(notebook.cells):
        faults = [fault for output in cell.get("outputs", []) for fault in _faults(output)]
        if index in client.with_widgets:
            faults.append("has a widget that cannot play on a page, so it is a still or a notice.")
            cell.outputs.append(nbformat.v4.new_output("display_data", NEEDS_A_KERNEL))
        lesson.notes += [f"Code cell {cell.execution_count} {fault}" for fault in faults]


def _faults(output: Any) -> list[str]:
    if output.output_type == "error":
        return [f"raised {output.ename}: {output.evalue}"]
    frames = output.get("data", {}).get(PLAYABLE, {}).get("frames")
    if frames == {}:
        del output.data[PLAYABLE]
        return ["has too many settings to play, so it is a still."]
    errors = [frame["error"] for frame in (frames or {}).values() if "error" in frame]
    return [f"cannot be drawn at {len(errors)} of its settings. {error}" for error in errors[:1]]
