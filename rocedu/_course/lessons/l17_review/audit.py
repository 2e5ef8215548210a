"""An audit that nobody has seen: a study with one flaw or none, its report, and a quiz on it."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

import pandas as pd
from IPython.display import display
from numpy.random import RandomState

from rocedu._core.checks import whole_number
from rocedu._course import live
from rocedu._course.lessons.asking import pick
from rocedu._course.lessons.l17_review import settings
from rocedu._course.lessons.l17_review.flaws import (
    FLAWS,
    NOT_NOTHING,
    NOTHING,
    ROUTINE,
    VERDICT,
    Finding,
    Flaw,
    find_few_positives,
)
from rocedu._course.lessons.l17_review.study import MODELS, Study, auc, carried_out, sound_plan
from rocedu._course.quiz.course import link_to
from rocedu._course.quiz.question import Question
from rocedu._course.quiz.quiz import Quiz
from rocedu._course.templates import render
from rocedu.uncertainty import AucInterval, auc_interval

_FIGURE = (
    "Which figure do the data support? If the precision is too high, give the true one. If the "
    "outputs are too high to be risks, give observed over expected. Otherwise give the AUC. "
    "Use all the test rows, and drop only those that cause the flaw, if any do."
)
_CLAIM = (
    "Take the AUC that you trust, and its interval from rocedu.auc_interval. Is all of that "
    "interval above the current rule's AUC?"
)
_AS_REPORTED = 'rocedu.auc_interval(test["output"], test["label"])'
_display: Any = display


@dataclass(frozen=True, eq=False)
class Audit:
    """A `report`, its `table`, a `quiz` on it, and the `solution` as code. It shows itself."""

    seed: int
    report: str
    table: pd.DataFrame = field(repr=False)
    quiz: Quiz = field(repr=False)
    solution: str = field(repr=False)

    def html(self, macro: str) -> str:
        return render("lessons/l17_review/audit.html", macro, self)

    def _ipython_display_(self) -> None:
        _display({"text/html": self.html("report"), "text/plain": self.report}, raw=True)
        _display(self.quiz)
        if not live.is_for_the_site():  # whose builder may have to withhold solutions
            _display({"text/html": self.html("solution"), "text/plain": "The solution."}, raw=True)


def new_audit(seed: int) -> Audit:
    seed = whole_number(seed, "seed", 0)
    # Each has a generator of its own, so that the words say nothing of the flaw.
    wording, rng = Random(f"wording {seed}"), Random(f"flaw {seed}")
    setting, flaw = wording.choice(settings.SETTINGS), rng.choice([*FLAWS, None])
    study, findings = _clear_case(flaw, RandomState(rng.getrandbits(32)))

    test, found = study.test, findings[flaw] if flaw else None
    trusted = auc_interval(*(found.scored if found else (test["output"], test["label"])))
    low, bar = trusted.low, _current_rule(auc(test), trusted, flaw, rng)
    precision = test["label"][test["output"] > study.threshold].mean()
    words = vars(setting) | {"kept": study.kept, "threshold": study.threshold}
    figures = {"auc": auc(test), "bar": bar, "precision": precision, "models": len(MODELS)}
    said = {each: finding.sentence.format(**words) for each, finding in findings.items()}

    why = said[flaw] if flaw else "Every check leaves the report's figures about as they are."
    link = link_to(flaw.section if flaw else ROUTINE)
    replies = {each.verdict: f"The data rule that out. {said[each]}" for each in FLAWS}
    replies[NOTHING] = NOT_NOTHING
    options = pick(flaw.verdict if flaw else NOTHING, replies)
    # This links to the routine, since the flaw's own section would give it away.
    verdict = Question(VERDICT, *options, why=why, link=link_to(ROUTINE))
    figure = found.figure if found else auc(test)
    unchanged = [(auc(test), "That is the report's AUC.")] if abs(figure - auc(test)) > 0.02 else []
    claim = dict.fromkeys(["Yes", "No"], "Compute the interval, and look at its lower end.")
    quiz = Quiz(
        verdict,
        Question(_FIGURE, figure, unchanged, why=why, link=link),
        Question(
            _CLAIM,
            *pick("Yes" if low > bar else "No", claim),
            why=f"The interval starts at {low:.2f}, and the current rule has {bar:.2f}.",
        ),
    )
    quiz.name = f"audit {seed}"
    code = (flaw.code if flaw else _AS_REPORTED).format(**words)
    return Audit(
        seed,
        settings.report(setting, wording, **figures, kept=study.kept, threshold=study.threshold),
        _in_the_setting(study.table, setting),
        quiz,
        f'test = table[table["part"] == "test"]\n{code}',
    )


def _clear_case(flaw: Flaw | None, random: RandomState) -> tuple[Study, dict[Flaw, Finding]]:
    """Draw studies until the planted flaw is plain, and luck has not mimicked another."""
    while True:
        plan = sound_plan(random)
        if flaw:
            flaw.plant(plan, random)
        study, findings = carried_out(plan, random), {}
        if not _is_worth_a_report(study):
            continue
        for each in sorted(FLAWS, key=lambda each: each is not flaw):  # the likeliest to fail first
            found = findings[each] = each.find(study)
            if not (found.size >= each.serious if each is flaw else found.size <= each.harmless):
                break
        else:
            return study, findings


def _is_worth_a_report(study: Study) -> bool:
    """Whether each check has something to work on, and the report something to claim."""
    test = study.test
    in_use = test[(test["site"] == 0) & (test["source"] == 0)]
    has_others, has_flags = (
        test[["site", "source"]].any().all(),
        any(test["output"] > study.threshold),
    )
    return bool(has_others and has_flags and in_use["label"].sum() >= 4 and auc(test) > 0.72)


def _current_rule(reported: float, trusted: AucInterval, flaw: Flaw | None, rng: Random) -> float:
    """An AUC that the report seems to beat, and that is well clear of the interval's low end."""
    low, is_inflated = trusted.low, reported - trusted.auc > 0.05
    bars = [n / 100 for n in range(51, 95) if n / 100 < reported - 0.03]
    below, above = ([x for x in bars if 0.025 < side * (x - low) < 0.2] for side in (-1, 1))
    if flaw and flaw.find is find_few_positives:  # a wide interval matters if it reaches the rule
        return rng.choice(above or bars)  # with none so near, every bar is far above
    return rng.choice(rng.choice([below or above, above]) if is_inflated else below)


def _in_the_setting(table: pd.DataFrame, setting: settings.Setting) -> pd.DataFrame:
    table = table.assign(
        site=table["site"].map(dict(enumerate(setting.sites))),
        source=table["source"].map(dict(enumerate(setting.sources))),
    )
    names = {name: vars(setting)[name] for name in ("unit", "site", "source")}
    return table.rename(columns=names | {"input_day": f"{setting.measurement}_day"})
