"""Getting the course: copying the lessons, the built packages, and the Jupyter settings."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from rocedu._course import cli
from rocedu._course.lab import course
from rocedu_saving import strip_widgets
from tests.course.notebooks import ROOT

FILES = sorted(path.name for path in (ROOT / "notebooks").glob("[!._]*.*"))
VIEW = "application/vnd.jupyter.widget-view+json"


@pytest.fixture
def lab(tmp_path, monkeypatch, capsys):
    """Run `rocedu lab` on a copy of the lessons, up to the moment it would become JupyterLab."""
    shutil.copytree(ROOT / "notebooks", tmp_path / "source")
    monkeypatch.setattr(course, "lessons", lambda: tmp_path / "source")
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        commands = []
        monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command))
        monkeypatch.setattr(sys, "argv", ["rocedu", "lab", *arguments])
        cli.main()
        return capsys.readouterr().out, commands[0]

    return run


def test_running_again_keeps_edits_and_deletions_and_adds_new_lessons(lab, tmp_path):
    said, command = lab()
    assert f"Files added: {len(FILES)}." in said
    assert "--LabApp.default_url=/lab/tree/00_start_here.ipynb" in command
    assert "--LabApp.default_url=/lab" in lab()[1]
    deleted, edited = (tmp_path / "my-course" / name for name in FILES[:2])
    edited.write_text("mine")
    deleted.unlink()
    (tmp_path / "source/99_new.ipynb").write_text("new")
    (tmp_path / "source" / deleted.name).write_text("newer")
    said, command = lab()
    assert "Files added: 1." in said
    assert f"You deleted or renamed {deleted.name}. To get one back, add: --restore NAME" in said
    assert "newer version" not in said
    assert "--LabApp.default_url=/lab" in command
    assert (edited.read_text(), deleted.exists()) == ("mine", False)

    said, command = lab("my-course", "--restore", "00", edited.name, "--port", "9000")
    assert f"left alone: {edited.name}" in said
    assert (edited.read_text(), deleted.read_text()) == ("mine", "newer")
    assert command[3:5] == ["--port", "9000"]
    deleted.unlink()
    assert "Files added: 1." in lab("--restore", "all")[0]
    with pytest.raises(SystemExit, match="no file of the course starts with 77"):
        lab("--restore", "77")


def test_a_newer_version_is_announced_until_it_is_taken(lab, tmp_path):
    lab()
    mine = tmp_path / "my-course" / FILES[2]
    mine.write_text("mine")
    (tmp_path / "source" / FILES[2]).write_text("new")
    for _ in range(2):
        assert lab()[0].count("newer version") == 1
    advice = lab()[0].split("has a newer version. To get it, rename yours and add: ")[1]
    kept = mine.rename(mine.with_stem("old"))
    assert "newer version" not in lab(*advice.split())[0]
    assert (kept.read_text(), mine.read_text()) == ("mine", "new")


def test_a_damaged_record_or_a_dangling_link_costs_nothing(lab, tmp_path):
    folder = tmp_path / "my-course"
    folder.mkdir()
    (folder / ".rocedu-versions.json").write_text("[1")
    (folder / FILES[0]).symlink_to("elsewhere")
    assert f"Files added: {len(FILES) - 1}." in lab()[0]
    assert (folder / FILES[0]).is_symlink()


def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    command = [sys.executable, "-m", "rocedu", "lab", tmp_path / "file" / "course"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("rocedu: cannot write to")
    assert result.stderr.count("\n") == 1


def test_on_windows_jupyterlab_runs_in_this_process_which_ends_with_it(lab, monkeypatch):
    lab()
    _, command = lab("--port", "9000")
    steps = []
    monkeypatch.setattr("jupyterlab.labapp.main", steps.append)
    with monkeypatch.context() as patch:
        patch.setattr(os, "_exit", steps.append)
        patch.setattr(sys, "platform", "win32")
        cli.main()
    assert steps == [command[3:], 0]


def test_options_reach_jupyterlab(lab, tmp_path):
    _, command = lab("--port", "9000")
    assert command[3:6] == ["--port", "9000", f"--ServerApp.root_dir={tmp_path / 'my-course'}"]
    _, command = lab("a b", "--LabApp.default_url=/lab")
    assert [word for word in command if "default_url" in word] == ["--LabApp.default_url=/lab"]
    assert (tmp_path / "a b" / FILES[0]).is_file()


def test_a_wheel_built_from_the_sdist_carries_the_lessons(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, ROOT], check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = "from rocedu._course.lab import course as c; c.copy_lessons(c.Path('../mine'))"
    code += "; print(c.lessons())"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path / "site", text=True)
    assert found.strip() == str(tmp_path / "site/rocedu/notebooks")
    assert sorted(path.name for path in (tmp_path / "mine").glob("[!.]*")) == FILES
    package = tmp_path / "site/rocedu"
    assert (package / "_course/lab/settings/labconfig/default_setting_overrides.json").is_file()
    assert (package / "_course/player/player.js").is_file()
    assert (package / "_course/player/player.css").is_file()


def test_saving_strips_only_our_own_views():
    def saved(*outputs):
        cells = [{"source": "text"}, {"outputs": [{"text": "1"}, *outputs]}]
        notebook = {"cells": cells, "metadata": {"widgets": {}}}
        strip_widgets({"type": "notebook", "content": notebook})
        return [output["data"] for output in outputs], notebook["metadata"]

    ours = {"data": {VIEW: 1, "image/png": 2}, "metadata": {"image/png": {"alt": "A plot."}}}
    assert saved(ours) == ([{"image/png": 2}], {})
    for other in ({VIEW: 1}, {VIEW: 1, "image/png": 2}):
        assert saved({"data": dict(other)}) == ([other], {"widgets": {}})
    strip_widgets({"type": "file", "content": "text"})


def test_binder_opens_a_real_lesson():
    settings = json.loads((ROOT / "binder/jupyter_server_config.json").read_text())
    assert (ROOT / settings["LabApp"]["default_url"].removeprefix("/lab/tree/")).is_file()


def test_binder_installs_the_top_levels_environment():
    """Binder looks only in its own folder, and Windows would check a link out as text."""
    assert (ROOT / "binder/environment.yml").read_text() == (ROOT / "environment.yml").read_text()


@pytest.mark.parametrize("where", ["my-course", "my-course/notes/old"])
def test_inside_a_course_folder_the_commands_use_that_one(
    lab, tmp_path, monkeypatch, capsys, where
):
    lab()
    folder = tmp_path / "my-course"
    (lost := next(folder.glob("06*"))).unlink()
    (tmp_path / where).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(tmp_path / where)
    assert "Files added: 1." in lab("--restore", "06")[0]
    assert lost.exists()
    assert f"--ServerApp.root_dir={folder}" in lab()[1]
    assert list(folder.rglob("my-course")) == []
    cli.main(["progress"])
    unasked = capsys.readouterr().out
    cli.main(["progress", str(folder)])
    assert capsys.readouterr().out == unasked
    assert f"Files added: {len(FILES)}." in lab("inner")[0]
