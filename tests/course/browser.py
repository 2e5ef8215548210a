"""A real `rocedu lab` server in a scratch folder, driven through headless Chromium."""

import json
import os
import shutil
import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import serving, until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 120_000
expect.set_options(timeout=60_000)


def needs(program, name):
    if not program:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"needs {name}")


@contextmanager
def chromium():
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@contextmanager
def jupyterlab(browser, scratch):
    """ROCEDU_PYTHON names another Python to try, such as one with a wheel, or Binder's."""
    command = [os.environ.get("ROCEDU_PYTHON", sys.executable), "-m", "rocedu", "lab"]
    options = ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    with (
        serving([*command, *options], scratch) as (server, info),
        browser.new_page(viewport={"width": 1280, "height": 900}) as page,
    ):
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{info['url']}?token={info['token']}")
        yield Lab(page, server, info, scratch)


class Lab:
    """A page that is opening JupyterLab. Under a hub, the server and its files are not ours."""

    def __init__(self, page, server=None, info=None, scratch=None):
        self.page, self.server, self.info, self.scratch = page, server, info, scratch
        self.folder = scratch and scratch / "my-course"
        self.notebook = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")
        self.notebook.wait_for()
        self.first_tab = self.on_panel("panel.context.path")
        self.close()

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self._evaluate(script, [name, arguments])

    def _evaluate(self, function, argument=None):
        """Playwright itself would wait for ever, as behind a dialog that nobody closes."""
        late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE_MS}, 'No reply in time.'))"
        return self.page.evaluate(f"(it) => Promise.race([({function})(it), {late}])", argument)

    def on_panel(self, expression):
        """Evaluate JavaScript on the open notebook's panel, once it has a kernel."""
        return self._evaluate(f"""async () => {{
            await jupyterapp.restored;
            const panel = [...jupyterapp.shell.widgets("main")].find((each) => each.sessionContext);
            await panel.context.ready;
            await panel.sessionContext.ready;
            await panel.sessionContext.session.kernel.info;
            return {expression};
        }}""")

    def open(self, name):
        self.command("docmanager:open", path=name)
        self.notebook.wait_for()
        self.on_panel("null")

    def create(self, name, sources):
        """Write a notebook of code cells, open it and run it."""
        cells = [nbformat.v4.new_code_cell(source.strip()) for source in sources]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)
        self.open(name)
        self.run_all()

    def python(self, expression):
        """The repr of an expression, evaluated in the notebook's kernel."""
        request = json.dumps({"code": "", "silent": True, "user_expressions": {"it": expression}})
        reply = f"await panel.sessionContext.session.kernel.requestExecute({request}).done"
        return self.on_panel(f"({reply}).content.user_expressions.it")["data"]["text/plain"]

    def run_all(self):
        self.command("notebook:run-all-cells")

    def close(self):
        """Save the notebook, and click the cross on its tab."""
        self.on_panel("await panel.context.save()")
        self.page.locator("#jp-main-dock-panel .lm-mod-current .lm-TabBar-tabCloseIcon").click()
        # Lesson 11's outputs follow its slider, so they may have changed since the save.
        panels = self.page.locator(".jp-NotebookPanel")
        question = self.page.locator(".jp-Dialog .jp-mod-accept", has_text="Save")
        until(lambda: question.count() or not panels.count())
        if question.count():
            question.click()
        expect(panels).to_have_count(0)

    def kernels(self):
        return self.page.request.get(
            f"{self.info['url']}api/kernels?token={self.info['token']}"
        ).json()

    def cell(self, text, kind="code"):
        """The first cell of that kind that holds `text`, made active and scrolled into view."""
        index = self.on_panel(f"""panel.content.activeCellIndex = panel.content.widgets.findIndex(
            (cell) => cell.model.type === "{kind}"
                && cell.model.sharedModel.source.includes({json.dumps(text)}))""")
        self.on_panel(f"await panel.content.scrollToItem({index}, 'center')")
        return self.notebook.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def run_as(self, text, source):
        """Replace the code of the cell that holds `text`, and run it."""
        cell = self.cell(text)
        self.on_panel(f"panel.content.activeCell.model.sharedModel.setSource({json.dumps(source)})")
        self.command("notebook:run-cell")
        return cell

    def forget_answers(self):
        """As the manual says: clear the cell's output, save, and delete the journal."""
        self.command("notebook:clear-cell-output")
        self.python("0")  # so the kernel has dealt with all that was sent
        self.on_panel("await panel.context.save()")
        (self.folder / ".rocedu-work.jsonl").unlink(missing_ok=True)

    def restart(self):
        self.on_panel("await panel.sessionContext.restartKernel()")

    def errors(self):
        """Exceptions and warnings among the outputs, and widgets that failed."""
        stored = self.on_panel("""panel.model.toJSON().cells.flatMap((cell) => cell.outputs ?? [])
            .filter((output) => output.output_type === "error" || output.name === "stderr")""")
        broken = ".jupyter-widgets-error-widget, .jp-OutputArea [role=alert]:visible"
        return stored + self.notebook.locator(broken).all_inner_texts()


def layers(cell):
    """What the explorer in a cell or a page has drawn over its background."""
    return cell.locator(".layer").evaluate_all("(all) => all.map((each) => each.innerHTML)")


def press(cell, key="ArrowRight", slider=0):
    """Press a key on a slider, and wait for the picture to change."""
    expect(cell.locator(".picture")).to_be_visible()
    before = layers(cell)
    cell.get_by_role("slider").nth(slider).press(key)
    until(lambda: layers(cell) != before)


def drawn_ahead(cell):
    """Wait until the explorer in a cell holds all of its frames."""
    cell.locator(".rocedu-explorer").scroll_into_view_if_needed()
    expect(cell.locator(".rocedu-explorer")).to_have_attribute(
        "data-complete", "true", timeout=PATIENCE_MS
    )


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def grip_and_target(cell, grip, tick):
    """Where a grip is, and the place level with it above a tick of the score axis."""
    cell.locator(".picture").scroll_into_view_if_needed()
    x, y = centre(cell.locator(".layer text", has_text=grip).first)
    return (x, y), (centre(cell.locator("#fixed text", has_text=tick).first)[0], y)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    page.mouse.up()


def visit(page, file):
    """Open a built page, and wait for its explorers."""
    page.goto(file.as_uri())
    page.locator("body[data-ready]").wait_for()
    return page
