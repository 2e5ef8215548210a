"""A real kernel, and all of a front end that answers need: outputs, a save, and messages."""

import copy
import itertools
import os
from contextlib import contextmanager

import nbformat
from jupyter_client.manager import start_new_kernel

from rocedu_saving import strip_widgets

_CLOCK = itertools.count(1)
# All that a new kernel would have forgotten, without the seconds that it takes to load torch.
_AFRESH = """
import os, sys
for name in [x for x in sys.modules if x.startswith("rocedu")]: del sys.modules[name]
os.chdir({folder!r}); get_ipython().starting_dir = {folder!r}
os.environ["JPY_SESSION_NAME"] = {name!r}
get_ipython().reset()
"""


@contextmanager
def desk():
    manager, client = start_new_kernel(env=os.environ | {"OMP_NUM_THREADS": "1"})
    try:
        yield Desk(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def write(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


class Desk:
    def __init__(self, client):
        self.client = client

    def open(self, path, *, is_named=True):
        self.path, self.notebook = path, nbformat.read(path, 4)
        self.restart(is_named=is_named)
        return self

    def restart(self, *, is_named=True):
        self.quizzes, self._displays = {}, {}  # each quiz's answers, by its widget's id
        code = _AFRESH.format(folder=str(self.path.parent), name=str(self.path) * is_named)
        assert self.run(code) == []

    def run(self, source, *, is_attended=True):
        return self._until_idle(self.client.execute(source, allow_stdin=is_attended))

    def clear(self):
        self.quizzes = {}
        for cell in self.notebook.cells:
            cell.outputs = []

    def run_all(self, cells=None, **how):
        """As in Jupyter, all outputs are cleared first. It stops after that many `cells`."""
        self.clear()
        for cell in self.notebook.cells[:cells]:
            cell.outputs = self.run(cell.source, **how)
        return self

    def save(self, path=None):
        notebook = copy.deepcopy(self.notebook)
        strip_widgets({"type": "notebook", "content": notebook})
        nbformat.write(notebook, path or self.path)

    def answer(self, number, *, is_right, quiz=0):
        """What quiz.js sends when Check is pressed."""
        answers, at = self.answers(quiz), next(_CLOCK)
        tried = {
            "first": is_right,
            "firstAt": at,
            "link": "02_seven.ipynb#A",
            "section": "The data",
        }
        tried["mistake"] = "" if is_right else "No axis."
        answers[number] = tried | answers[number] | {"given": str(is_right), "at": at}
        self._send(quiz, answers)

    def start_again(self):
        self._send(0, [each | {"given": "", "at": next(_CLOCK)} for each in self.answers()])

    def answers(self, quiz=0):
        return list(list(self.quizzes.values())[quiz])

    def _send(self, quiz, answers):
        data = {"method": "custom", "content": answers}
        content = {"comm_id": list(self.quizzes)[quiz], "data": data}
        message = self.client.session.msg("comm_msg", content)
        self.client.shell_channel.send(message)
        assert self._until_idle(message["header"]["msg_id"]) == []

    def _until_idle(self, request):
        outputs = []
        while True:
            message = self.client.get_iopub_msg(timeout=120)
            kind, content = message["msg_type"], message["content"]
            display = content.get("transient", {}).get("display_id")
            if kind in ("comm_open", "comm_msg") and "answers" in content["data"].get("state", {}):
                self.quizzes[content["comm_id"]] = content["data"]["state"]["answers"]
            elif kind == "update_display_data":
                self._displays[display].update(data=content["data"], metadata=content["metadata"])
            elif kind in ("stream", "display_data", "execute_result", "error"):
                outputs.append(nbformat.v4.output_from_msg(message))
                self._displays[display] = outputs[-1]
            is_ours = message["parent_header"].get("msg_id") == request
            if is_ours and content.get("execution_state") == "idle":
                return outputs
