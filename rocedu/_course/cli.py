"""The `rocedu` command."""

import argparse
import io
import signal
import sys
from dataclasses import replace
from pathlib import Path

from rocedu._course.lab.course import default_folder, lessons
from rocedu._course.lab.launch import launch
from rocedu._course.problem import Problem

_REPORT_FLAGS = {
    "score": "the column of scores",
    "label": "the column of true labels",
    "positive": "the positive class",
    "decision": "the predicted classes, if the score is the confidence in them; or False",
    "second": "a column of scores to compare with",
    "group": "the patient or unit id; or False, if the rows are independent",
    "by": "a column of subgroups",
    "threshold": "the cut-off; with no rule for it, it is Youden's",
    "specificity": "take the cut-off that reaches this, such as 0.9",
    "sensitivity": "or the one that reaches this",
    "fp-cost": "take the cheapest cut-off, at this cost of a false alarm",
    "fn-cost": "and this cost of a miss",
    "sheet": "a workbook's sheet",
    "encoding": "a text file's encoding, such as cp1252",
}


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives a file or a pipe a small alphabet
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = _parser()
    known, others = parser.parse_known_args(arguments)
    if known.command == "lab":
        return launch(others, known.restore)
    options = parser.parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that writing is tidied up
    try:
        options.run(options)
    except (Problem, OSError) as error:
        sys.exit(f"rocedu: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rocedu", description="A Jupyter course on ROC-AUC.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        usage="rocedu lab [DIR] [--restore NAME ...] [JupyterLab options]",
        help="copy the lessons into a folder, and open them in JupyterLab",
        description="Copy the lessons into DIR, never overwriting a file, and open JupyterLab. "
        "By default DIR is the course folder that you are in, or else my-course. "
        "Options such as --port 9000 go to JupyterLab, and come after DIR.",
        allow_abbrev=False,
    )

    lab.add_argument(
        "--restore",
        nargs="+",
        default=[],
        metavar="NAME",
        help="get back a lesson that you deleted or renamed: its name, its number, or all",
    )

    site = commands.add_parser("site", help="build a website and slides that work offline")
    site.set_defaults(run=_site)
    site.add_argument("folder", nargs="?", type=_path, default="handouts", help="default: handouts")
    site.add_argument("--from", dest="source", type=_path, default=lessons(), help="your notebooks")
    site.add_argument("--no-solutions", action="store_true", help="leave the exercises unsolved")
    site.add_argument("--no-answers", action="store_true", help="that, and withhold all answers")
    site.add_argument("--repository", default="", metavar="URL", help="where readers get rocedu")

    exam = commands.add_parser("exam", help="write exam papers with different numbers, and a key")
    exam.set_defaults(run=_exam)
    exam.add_argument("folder", type=_path, help="where to write")
    exam.add_argument(
        "--lessons",
        nargs="+",
        required=True,
        help="lessons' numbers, review, or Python files that define a Quiz",
    )
    exam.add_argument("--versions", type=int, required=True, help="how many papers")
    exam.add_argument("--seed", type=int, help="to make the same papers again; the key has it")
    exam.add_argument("--moodle", action="store_true", help="also write the questions for Moodle")

    progress = commands.add_parser("progress", help="show what a learner or a class has done")
    progress.set_defaults(run=_progress)
    whose = "a course folder, or a folder or zip of hand-ins; default: as for rocedu lab"
    progress.add_argument("folder", nargs="?", type=_path, help=whose)
    progress.add_argument("--csv", type=_path, metavar="FILE", help="also write it as a sheet")

    report = commands.add_parser("report", help="report on a file of predictions")
    report.set_defaults(run=_report)
    report.add_argument("file", type=_path, help="CSV, TSV, JSON, xlsx or Parquet")
    for flag, meaning in _REPORT_FLAGS.items():
        kind = (
            float
            if flag in ("threshold", "specificity", "sensitivity", "fp-cost", "fn-cost")
            else str
        )
        report.add_argument(f"--{flag}", type=kind, help=meaning)
    turned = "a column where low means positive; alone, the score's"
    report.add_argument("--lower-is-positive", action="append", nargs="?", const=True, help=turned)
    tied = "flag a score that equals the cut-off too"
    report.add_argument("--inclusive", action="store_const", const=True, help=tied)
    report.add_argument("--out", type=_path, metavar="PAGE", help="also write it as an HTML page")
    report.add_argument("--json", action="store_true", help="print the figures as JSON")
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _site(options: argparse.Namespace) -> None:
    # Only here: `rocedu lab` need not wait for all this.
    from rocedu._course.lessons.l17_review.audit import new_audit
    from rocedu._course.site import build

    notes = build.write(
        options.folder,
        options.source,
        with_solutions=not (options.no_solutions or options.no_answers),
        with_answers=not options.no_answers,
        repository=options.repository,
        new_audit=new_audit,
    )
    last = f"Open {options.folder / 'index.html'}"
    if options.no_solutions or options.no_answers:
        last = f"Only what is marked was removed, so unmarked work is published. {last}"
    print(*notes, last, sep="\n")


def _report(options: argparse.Namespace) -> None:
    from rocedu._course.report import analysis, flags
    from rocedu._course.report.choices import Choices
    from rocedu._reading.questions import Questions

    given = {name: vars(options)[name] for name in vars(Choices())}
    given["lower_is_positive"] = tuple(options.lower_is_positive or ())
    for name in ("decision", "group"):
        if given[name] in ("False", "false"):
            given[name] = False
    choices = Choices(**given)
    try:
        report = analysis.report(choices.load(options.file), options.file, choices)
        if options.out:
            report.save(options.out)
    except Questions as asked:
        output = {"out": options.out and options.out.as_posix(), "json": options.json or None}
        line = flags.command(options.file, replace(choices, **asked.answers).given() | output)
        raise Problem(f"{flags.in_flags(str(asked))}\n{line}") from asked
    except Problem:  # it is worded for the command line already
        raise
    except ValueError as error:
        raise Problem(flags.in_flags(str(error))) from error
    print(report.json() if options.json else analysis.plain(report.sections))


def _exam(options: argparse.Namespace) -> None:
    from rocedu._course.quiz import exam

    folder, names, papers = options.folder, options.lessons, options.versions
    keys = exam.write(folder, names, papers, options.seed, moodle=options.moodle)
    print(f"The papers are in {folder}. Keep these to yourself: {', '.join(keys)}.")


def _progress(options: argparse.Namespace) -> None:
    from rocedu._course import progress

    print(progress.report(options.folder or default_folder(), options.csv))
