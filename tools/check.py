"""Check an installation on any system: python -m tools.check [pytest's options]

It runs the library's tests, each command and every lesson, and needs no browser and no make.
"""

import os
import sys
from pathlib import Path

import pytest

OPTIONS = [
    "--nbval",
    "--nbval-current-env",
    "--nbval-kernel-startup-timeout=300",  # a first start can be slow under a virus scanner
    "--nbval-sanitize-with=tools/pictures.cfg",
    "-m=not slow or installation",
    "--ignore=tests/course",
]

if __name__ == "__main__":
    os.chdir(Path(__file__).parents[1])
    sys.exit(pytest.main([*OPTIONS, "rocedu", "tests", "notebooks", *sys.argv[1:]]))
