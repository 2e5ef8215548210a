"""The rules of the layout that ruff has no check for, within a package."""

import ast

from tests.course.notebooks import ROOT

MODULES = sorted(ROOT.glob("rocedu/**/*.py"))
PRIVATE_MODULES = {path.stem for path in MODULES} | {path.parent.name for path in MODULES}


def underscored_imports(source):
    imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
    names = {alias.name for node in imports for alias in node.names}
    return {name for name in names - PRIVATE_MODULES if name.startswith("_")}


def test_no_module_imports_anothers_underscored_names():
    assert underscored_imports("from a import _b, c, _core") == {"_b"}
    found = {path: underscored_imports(path.read_text(encoding="utf-8")) for path in MODULES}
    assert {path: names for path, names in found.items() if names} == {}


def imported(source):
    """Each module or name that the source imports, in full."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_what_the_lessons_are_built_on_imports_nothing_from_them():
    """The command joins the parts. The checker and the quizzes only search the package."""
    inside = ("rocedu._course.lessons.", "rocedu.explorers", "rocedu.exercises")
    course = ROOT / "rocedu/_course"
    below = set(course.rglob("*.py")) - {*course.glob("lessons/**/*.py"), course / "cli.py"}
    assert course / "site/appendices.py" in below
    assert list(imported("def f():\n    from a.b import c")) == ["a.b.c"]
    names = [(path, name) for path in below for name in imported(path.read_text("utf-8"))]
    assert [(path, name) for path, name in names if name.startswith(inside)] == []
