"""The course's server settings, for `rocedu lab` and for Binder. Jupyter runs this file."""

import math
import os
import warnings

c = globals()["get_config"]()
c.ServerApp.jpserver_extensions.update({"rocedu_saving": True})  # even beside a user's own list
# Jupyter reports a user's own hook as overriding itself.
warnings.filterwarnings("ignore", r"Overriding existing pre_save_hook (\(.*\)) with a new one \1")

# Binder and hubs lend a share of a large host, and torch would start a thread for every core.
if limit := os.environ.get("CPU_LIMIT"):
    os.environ.setdefault("OMP_NUM_THREADS", str(math.ceil(float(limit))))
