"""The commands that write files, in any order and into one folder, beside their user."""

import contextlib
import re

import nbformat
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from rocedu._course import cli
from rocedu._course.report import analysis
from rocedu._course.site import running

PAGES, SHEETS = ["report.html", "index.html", "key.html"], ["sheet.csv", "key.csv"]
NAMES = [*PAGES, *SHEETS, "paper-001.html", "paper-002.html", "moodle.xml", "week.html"]
QUIZ = """from rocedu.exercises import Question, Quiz
Q = Quiz(lambda rng: Question(f"Double {(n := rng.randint(1, 10**6))}.", 2 * n, why="So."))"""


class Teacher(RuleBasedStateMachine):
    """The model is `writers`: who last wrote each file, which is a command or "user"."""

    def __init__(self, home):
        super().__init__()
        self.home, self.out, self.writers, self.runs = home, home / "out", {}, 0
        self.out.mkdir()
        (home / "week").mkdir()
        (home / "a.py").write_text(QUIZ)
        (home / "b.py").write_text(QUIZ)
        (home / "data.csv").write_text("score,label\n0.1,0\n0.6,0\n0.4,1\n0.9,1\n")
        self.new_hand_in()

    def new_hand_in(self):
        """So that each run has something new to write."""
        self.runs += 1
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(f"# {self.runs}")])
        for path in (self.home / "week/week.ipynb", self.home / f"class/{self.runs}.ipynb"):
            path.parent.mkdir(exist_ok=True)
            nbformat.write(notebook, path)

    def files(self):
        return {path.name: path.read_bytes() for path in self.out.glob("[!.]*")}

    def command(self, writer, *words):
        """Run it, and say whether it went through. It may change only what is its own."""
        self.new_hand_in()
        before, went_through = self.files(), False
        with contextlib.suppress(SystemExit):
            cli.main([str(word) for word in words])
            went_through = True
        after = self.files()
        changed = {name for name in {*before, *after} if before.get(name) != after.get(name)}
        assert {self.writers.get(name, writer) for name in changed} <= {writer}
        assert went_through or not changed
        self.writers |= dict.fromkeys(changed, writer)
        return went_through

    def is_free(self, writer, *names):
        return all(self.writers.get(name, writer) == writer for name in names)

    @rule(name=st.sampled_from(PAGES))
    def report(self, name):
        is_free = self.is_free("save", name)
        flags = "--threshold", self.runs / 1000, "--out", self.out / name
        assert self.command("save", "report", self.home / "data.csv", *flags) == is_free

    @rule(name=st.sampled_from(SHEETS))
    def progress(self, name):
        is_free = self.is_free("save", name)
        assert (
            self.command("save", "progress", self.home / "class", "--csv", self.out / name)
            == is_free
        )

    @rule()
    def site(self):
        is_free = self.is_free("site", "index.html", "week.html")
        assert self.command("site", "site", self.out, "--from", self.home / "week") == is_free

    @rule(
        quiz=st.sampled_from("aab"),
        papers=st.integers(1, 3),
        flags=st.sampled_from([[], ["--moodle"], ["--seed", "1"]]),
    )
    def exam(self, quiz, papers, flags):
        before = {name: x for name, x in self.files().items() if self.writers[name] == "exam"}
        options = "--lessons", self.home / f"{quiz}.py", "--versions", papers, *flags
        went_through, after = self.command("exam", "exam", self.out, *options), self.files()
        assert went_through or {*self.writers} & {*NAMES[2:-1], "paper-003.html"}
        for name, content in before.items():  # papers stay, and a key only grows
            assert name == "moodle.xml" or after[name].startswith(
                content.split(b"</html>")[0].rstrip()
            )

    @rule(name=st.sampled_from(NAMES))
    def write_or_edit(self, name):
        with (self.out / name).open("a") as file:
            file.write("My notes.")
        self.writers[name] = "user"

    @rule(name=st.sampled_from(NAMES))
    def move_away(self, name):
        (self.out / name).unlink(missing_ok=True)
        self.writers.pop(name, None)

    @invariant()
    def each_paper_is_in_the_key(self):
        files = {
            name: x.decode() for name, x in self.files().items() if self.writers[name] == "exam"
        }
        for name in files.keys() & {f"paper-00{n}.html" for n in (1, 2, 3)}:
            number = int(re.search(r"Double (\d+)", files[name])[1])
            assert "key.html" not in files or f"<b>{2 * number:,}</b>" in files["key.html"]


def test_no_command_changes_what_is_not_its_own_in_any_order(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(running, "run", lambda lesson: None)  # text needs no kernel
    monkeypatch.setattr(analysis.Report, "page", lambda self: self.json().encode())  # nor pictures
    run_state_machine_as_test(
        lambda: Teacher(tmp_path_factory.mktemp("teacher")),
        settings=settings(max_examples=40, stateful_step_count=15),
    )
