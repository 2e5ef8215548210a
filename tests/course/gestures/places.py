"""Where a learner meets lesson 01. Each method brings up one part, and returns its selector."""

from tests.course.screen import Chromium

LESSON = "01_thresholds"


class JupyterLab:
    """The lesson, run once for all the tests. So each test must work from any setting."""

    def __init__(self, lab):
        self.lab, self.screen, self._lesson = lab, Chromium(lab.page), None

    def cell(self, lesson, text, kind="code"):
        if self._lesson != lesson:
            if self._lesson:
                self.lab.close()
                self.screen.forget_troubles()  # ipywidgets tells a kernel that has just been ended
            self.lab.open(f"{lesson}.ipynb")
            self.lab.run_all()
            self._lesson = lesson
        index = self.lab.cell(text, kind).get_attribute("data-windowed-list-index")
        return f'.jp-Cell[data-windowed-list-index="{index}"]'

    def explorer(self):
        return self.cell(LESSON, "explorers.Threshold") + " .rocedu-explorer"

    def quiz(self):
        cell = self.cell(LESSON, 'quiz("01")')
        self.lab.forget_answers()  # an earlier test's
        self.lab.command("notebook:run-cell")
        return cell + " .rocedu-quiz"

    def fold(self):
        return self.cell(LESSON, "Move the threshold slowly from 0 to 1", "markdown")

    def report(self):
        cell = self.cell("11_your_own_predictions", "explorers.YourPredictions")
        self.lab.command("notebook:run-cell")
        return cell + " .rocedu-report"


class Page:
    def __init__(self, screen, site):
        self.screen, self.address = screen, (site / f"{LESSON}.html").as_uri()

    def explorer(self):
        self.screen.visit(self.address)
        return ".rocedu-explorer"

    def quiz(self):
        self.screen.visit(self.address)
        self.screen.value("localStorage.clear()")  # an earlier test's answers
        self.screen.visit(self.address)
        return ".rocedu-quiz"

    def fold(self):
        return f"{self.explorer()} ~ details:not(.code)"


class Deck:
    def __init__(self, screen, site):
        self.screen, self.address = screen, (site / f"{LESSON}.slides.html").as_uri()

    def slide(self, title, step):
        self.screen.visit(self.address)
        titles = self.screen.value("[...document.querySelectorAll('h2')].map((h) => h.textContent)")
        self.screen.value(f"location.hash = '{titles.index(title) + 1}.{step}'")
        self.screen.shows(".current h2", title)
        return ".current"

    def explorer(self):
        return self.slide("Moving the threshold", 1) + " .rocedu-explorer"

    def quiz(self):
        return self.slide("A show of hands", 0)

    def fold(self):
        return self.slide("Think it through", 0)
