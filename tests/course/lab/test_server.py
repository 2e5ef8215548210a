"""A real server with the course's settings, beside a user's own."""

import json
import os
import runpy
import shutil
import sys
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest
from traitlets.config import Config

from rocedu._course.lab import launch
from tests.servers import serving

VIEW = "application/vnd.jupyter.widget-view+json"
USERS_SETTINGS = """
def sign(model, **_):
    model["content"]["metadata"]["signed"] = True

c.FileContentsManager.pre_save_hook = sign
c.ServerApp.jpserver_extensions = {"jupyter_lsp": False}
"""


def saved(info, notebook):
    request = Request(
        f"{info['url']}api/contents/mine.ipynb",
        json.dumps({"type": "notebook", "content": notebook}).encode(),
        {"Authorization": f"token {info['token']}"},
        method="PUT",
    )
    build_opener(ProxyHandler({})).open(request).close()
    return nbformat.read(f"{info['root_dir']}/mine.ipynb", 4)


@pytest.mark.parametrize("where", ["rocedu lab", "binder"])
def test_it_starts_quietly_and_a_users_own_hook_runs_too(where, tmp_path):
    (tmp_path / "CONFIG").mkdir()
    (tmp_path / "CONFIG/jupyter_server_config.py").write_text(USERS_SETTINGS)
    command, environment = ["rocedu", "lab"], {}
    if where == "binder":  # a plain JupyterLab, which finds copies of the files
        (tmp_path / "etc").mkdir()
        for file in launch.SETTINGS.glob("*.py"):
            shutil.copy(file, tmp_path / "etc")
        command, environment = ["jupyterlab"], {"JUPYTER_CONFIG_PATH": str(tmp_path / "etc")}
    bundle = {VIEW: {"model_id": "1"}, "image/png": "AAAA"}
    cell = nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", bundle)])
    cell.outputs[0].metadata = {"image/png": {"alt": "A plot."}}
    command = [sys.executable, "-m", *command, "--allow-root"]
    with serving(command, tmp_path, **environment) as (_, info):
        notebook = saved(info, nbformat.v4.new_notebook(cells=[cell]))
    assert notebook.metadata.signed
    assert list(notebook.cells[0].outputs[0].data) == ["image/png"]
    log = (tmp_path / "server.log").read_text()
    assert [line for line in log.splitlines() if "Warning" in line or "hook" in line] == []


@pytest.mark.parametrize(
    ("given", "threads"),
    [({"CPU_LIMIT": "0.5"}, "1"), ({"CPU_LIMIT": "1.0", "OMP_NUM_THREADS": "3"}, "3"), ({}, None)],
)
def test_kernels_get_as_many_threads_as_a_hub_lends_cores(monkeypatch, given, threads):
    monkeypatch.setattr(os, "environ", given.copy())  # which the server's kernels inherit
    settings = str(launch.SETTINGS / "jupyter_server_config.py")
    runpy.run_path(settings, {"get_config": Config})
    assert os.environ.get("OMP_NUM_THREADS") == threads
