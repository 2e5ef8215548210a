import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time

import psutil
import pytest
import torch

from rocedu import distributed
from tests.course.notebooks import LESSONS, ROOT, cells

SCRIPT = ROOT / "notebooks/evaluate_sharded.py"


@pytest.fixture(autouse=True)
def _no_process_is_left():
    before = set(psutil.Process().children(recursive=True))
    yield
    assert set(psutil.Process().children(recursive=True)) <= before


def test_results_and_prints_come_in_rank_order(capsys, tmp_path, monkeypatch):
    (home := tmp_path / "Zoë in Łódź").mkdir()  # Windows keeps temporary files under a user's name
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    offset = 10

    def work(rank, world_size):
        print("rank №", rank)
        assert sys.stdin.read() == ""  # it is not the pipe on which the rank waits for its parent
        total = torch.tensor(rank + offset)
        torch.distributed.all_reduce(total)
        return rank, world_size, int(total)

    assert distributed.run(work) == [(0, 2, 21), (1, 2, 21)]
    assert capsys.readouterr().out == "rank № 0\nrank № 1\n"
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda: 1 / 0, "(?s)Rank 1 failed first.*Traceback.*ZeroDivisionError"),
        (lambda: os._exit(7), "Rank 1 died with exit code 7"),
    ],
)
def test_the_first_rank_to_fail_is_reported(fault, message):
    with pytest.raises(RuntimeError, match=message):
        distributed.run(lambda rank, _: fault() if rank else torch.distributed.barrier())


@pytest.mark.slow
def test_a_hang_lists_the_unfinished_ranks():
    with pytest.raises(TimeoutError, match=r"Ranks \[1\]"):
        distributed.run(lambda rank, _: rank and torch.distributed.barrier(), timeout=25)


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_ranks_and_their_children_end_with_the_caller(ending, tmp_path):
    code = (
        "import subprocess, rocedu;"
        "rocedu.distributed.run(lambda rank, _: subprocess.run(f'touch {rank}; sleep 99', shell=1))"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, env=environment) as caller:
        while caller.poll() is None and not all((tmp_path / rank).exists() for rank in "01"):
            time.sleep(0.1)
        family = psutil.Process(caller.pid).children(recursive=True)
        caller.send_signal(signal.Signals[ending])
    _, alive = psutil.wait_procs(family, timeout=5)
    assert len(family) >= 4
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


@pytest.mark.slow
@pytest.mark.parametrize("ranks", [2, 3])  # three make the shards unequal
def test_the_lessons_torchrun_command(ranks):
    prose = "\n".join(cell.source for cell in cells(LESSONS[7], "markdown"))
    typed = re.search("^torchrun (--standalone .*)", prose, re.M)[1].replace("=2", f"={ranks}")
    promised = re.search("`(AUC over .*?)`", prose)[1].replace("2 ranks", f"{ranks} ranks")
    assert f"torchrun {typed}".replace(f"={ranks}", "=2") in SCRIPT.read_text("utf-8")
    command = [sys.executable, "-m", "torch.distributed.run", *typed.split()]
    printed = subprocess.check_output(command, cwd=SCRIPT.parent, text=True, timeout=180)
    assert promised in printed


def test_bad_arguments():
    lock = threading.Lock()
    with pytest.raises(TypeError, match="Create that object inside fn"):
        distributed.run(lambda *_: lock)
    with pytest.raises(TypeError, match="fn must be a function"):
        distributed.run(3)
    with pytest.raises(ValueError, match="world_size"):
        distributed.run(print, 0)
    with pytest.raises(ValueError, match="timeout"):
        distributed.run(print, timeout=0)
