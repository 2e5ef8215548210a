"""Starting a real Jupyter server, and waiting for it."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} s.")
        time.sleep(0.1)
    return result


@contextmanager
def serving(command, scratch, **environment):
    """Run a Jupyter server, and yield its process and its info once it takes connections."""
    homes = {f"JUPYTER_{name}_DIR": str(scratch / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    log = scratch / "server.log"
    with log.open("w") as file:
        server = subprocess.Popen(
            [*command, "--no-browser"],
            cwd=scratch,
            env=os.environ | homes | environment,
            stdout=file,
            stderr=file,
        )

    def listening():  # it announces itself before it opens its port
        assert server.poll() is None, log.read_text("utf-8", "replace")
        for file in (scratch / "RUNTIME").glob("jpserver-*.json"):
            with suppress(json.JSONDecodeError, ConnectionRefusedError):
                info = json.loads(file.read_bytes())
                socket.create_connection((info["hostname"], info["port"])).close()
                return info

    try:
        yield server, until(listening)
    finally:
        kernels = psutil.Process(server.pid).children() if server.poll() is None else []
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:  # it can wait for ever on a kernel that is just starting
            for process in (server, *kernels):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
