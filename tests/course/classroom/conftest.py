import os
import sys
from pathlib import Path

import pytest

from tests.course.browser import needs
from tests.course.notebooks import ROOT


@pytest.fixture
def classroom():
    """An environment with the JupyterHub, its proxy and the nbgrader of `make test-slow`."""
    home = Path(sys.prefix, "classroom")
    packages = next(home.glob("lib/*/site-packages"), None)
    needs(packages, "nbgrader and JupyterHub, which make test-slow installs")
    programs = [home / "bin", Path(sys.prefix, "bin"), ROOT / "tools/javascript/node_modules/.bin"]
    path = os.pathsep.join([*map(str, programs), os.environ["PATH"]])
    return os.environ | {"PATH": path, "PYTHONPATH": str(packages)}
