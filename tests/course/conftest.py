import os
import shutil

import pytest
from filelock import FileLock

from rocedu._course.lessons.l17_review.audit import new_audit
from rocedu._course.site import build
from tests.course.browser import CHROMIUM, chromium, jupyterlab, needs
from tests.course.notebooks import LESSONS, ROOT


def shared_site(tmp_path_factory, name, lessons):
    """A site of these lessons, which the processes of one run build only once."""
    own = tmp_path_factory.getbasetemp()
    home = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / name
    with FileLock(home.with_suffix(".lock")):
        if not (home / "site").exists():
            shutil.copytree(ROOT / "notebooks", home, dirs_exist_ok=True)
            for path in set(LESSONS) - set(lessons):
                (home / path.name).unlink()
            notes = build.write(home / "site", home, new_audit=new_audit)
            assert [note for note in notes if lessons == LESSONS or "It links to" not in note] == []
    return home / "site"


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    """Lessons 00 and 01, and their part of the lecture."""
    return shared_site(tmp_path_factory, "small", LESSONS[:2])


@pytest.fixture(scope="session")
def whole_site(tmp_path_factory):
    """It takes minutes to build, so a test that asks for it is slow."""
    return shared_site(tmp_path_factory, "whole", LESSONS)


@pytest.fixture(scope="module")
def browser():
    needs(CHROMIUM, "chromium or chromium-browser on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with jupyterlab(browser, tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(server):
    yield server
    server.close()
