"""Pressing stop while an answer is in an endless loop, in a real kernel."""

from jupyter_client.manager import run_kernel

from tests.servers import until

CELL = """from pathlib import Path
from rocedu.exercises import check

def trapezoid(x, y):
    for step in range(100_000):
        print("step", step)
    Path("looping").touch()
    while True: step += 1

check("trapezoid", trapezoid)
"""


def test_stop_shows_the_learners_own_line_and_ends_run_all(tmp_path):
    with run_kernel(cwd=tmp_path) as client:
        client.execute(CELL)
        client.execute("print('the next cell')")
        until((tmp_path / "looping").exists)
        client.control_channel.send(client.session.msg("interrupt_request", {}))
        stopped, following = (client.get_shell_msg(timeout=120)["content"] for _ in range(2))
        assert following["status"] == "aborted"
    heading, place, *rest = stopped["traceback"]
    assert heading.startswith("Stopped.")
    assert place in (
        'At line 7, in trapezoid: Path("looping").touch()',  # if stop comes before that returns
        "At line 8, in trapezoid: while True: step += 1",
    )
    given = ["The input:", "  x = [0, 1]", "  y = [0, 1]"]
    assert rest == [*given, "It printed:", *(f"  step {n}" for n in range(12)), "  ..."]
