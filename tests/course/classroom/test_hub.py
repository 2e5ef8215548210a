"""A real JupyterHub on loopback, with the settings that the manual gives, and two students."""

import re
import secrets
import shutil
import socket
import subprocess
from contextlib import ExitStack, suppress

import psutil
import pytest
from playwright.sync_api import expect

from rocedu._course import progress
from tests.course import notebooks
from tests.course.browser import PATIENCE_MS, Lab, press
from tests.course.site.test_memory import take_lesson_01s
from tests.servers import until

pytestmark = pytest.mark.slow

MANUAL = (notebooks.ROOT / "docs/teaching.md").read_text("utf-8").split("\n## JupyterHub\n")[1]
SETTINGS = re.search(r"```python\n(.*?)```", MANUAL, re.S)[1]
# What any hub has already: its addresses, a way to log in, and a home for each user.
A_HUB = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = "{password}"
c.Authenticator.allowed_users = {{"first", "second"}}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{homes}/{{username}}"
c.Spawner.env_keep = ["PATH", "PYTHONPATH"]
c.Spawner.args += ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.args += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
c.Spawner.args += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
"""
PASSWORD = secrets.token_hex()
LESSON, QUIZ = notebooks.LESSONS[1], 'quiz("01")'


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


@pytest.fixture
def hub(classroom, tmp_path):
    ports, log = free_ports(3), tmp_path / "hub.log"
    ours = A_HUB.format(ports=ports, password=PASSWORD, homes=tmp_path / "home")
    (tmp_path / "jupyterhub_config.py").write_text(SETTINGS + ours)
    with log.open("w") as file:
        process = subprocess.Popen("jupyterhub", cwd=tmp_path, env=classroom, stderr=file)
    try:
        until(lambda: process.poll() is not None or "is now running" in log.read_text())
        assert process.poll() is None, log.read_text()
        yield f"http://127.0.0.1:{ports[0]}"
    finally:
        with suppress(psutil.NoSuchProcess):
            for each in [*psutil.Process(process.pid).children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait()


def log_in(browser, hub, name):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(PATIENCE_MS)
    page.goto(hub)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    return page


def run_lesson_01(page):
    lab = Lab(page)
    assert lab.first_tab == "my-course/00_start_here.ipynb"
    lab.open(f"my-course/{LESSON.name}")
    lab.run_all()
    return lab


def test_each_student_has_their_own_lessons_and_keeps_their_own_answers(browser, hub, tmp_path):
    first, second = (run_lesson_01(log_in(browser, hub, name)) for name in ("first", "second"))
    press(first.cell("explorers."))
    take_lesson_01s(first.cell(QUIZ))
    expect(first.cell(QUIZ).locator(".result")).to_contain_text("4 of 5")
    name, _, below = next(notebooks.exercises(LESSON))
    call = f'check("{name}", {name})'
    expect(second.run_as(call, notebooks.solution(below) + call)).to_contain_text("✓ Correct")
    second.run_all()
    expect(second.cell(QUIZ).locator("form")).to_have_count(5)
    expect(second.cell(QUIZ)).not_to_contain_text("✓ Right")
    assert first.errors() == second.errors() == []
    second.close()
    assert second.page.request.get(f"{hub}/user/first/api/contents").status == 403

    first.command("notebook:clear-all-cell-outputs")
    first.close()
    (tmp_path / "home/first/my-course" / notebooks.LESSONS[6].name).unlink()
    first.page.goto(f"{hub}/hub/home")
    first.page.get_by_role("button", name="Stop My Server").click()
    expect(first.page.locator("#stop")).to_be_hidden()
    shutil.rmtree(tmp_path / "home/first/.jupyter")  # its list of open tabs is saved late
    first.page.goto(f"{hub}/hub/spawn")
    first = run_lesson_01(first.page)
    expect(first.cell(QUIZ).locator(".result")).to_contain_text("4 of 5")
    expect(first.cell(call)).to_contain_text("Not attempted yet")

    sixth = f"*/my-course/{notebooks.LESSONS[6].name}"
    assert [path.parts[-3] for path in tmp_path.glob(f"home/{sixth}")] == ["second"]
    restore = re.search("`(rocedu lab [^`]*--restore[^`]*)`", MANUAL)[1]
    assert first.python(f"__import__('os').system({restore!r})") == "0"
    assert len(list(tmp_path.glob(f"home/{sixth}"))) == 2
    rows = [line.split() for line in progress.report(tmp_path / "home").splitlines()[1:3]]
    count = str(len(notebooks.LESSONS))
    assert rows == [["first", count, "0", "1"], ["second", count, "1", "0"]]
