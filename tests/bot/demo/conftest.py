import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PATIENCE_SECONDS = 90


class Running:
    def __init__(self, process):
        self.process = process
        lines = (line for line in process.stdout if "http://" in line)
        self.address = next(lines, "").strip()
        assert self.address, process.stderr.read()

    def ctrl_c(self):
        """As a terminal sends it: to every process of the job. Returns what went to stderr."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.communicate(timeout=PATIENCE_SECONDS)[1]


@pytest.fixture
def launch(tmp_path):
    processes = []

    def start(*line):
        # What `make test` was given is not meant for `make demo`.
        environment = {name: text for name, text in os.environ.items() if "MAKE" not in name}
        environment.pop("ARGS", None)
        # The tests' own environment has the demo, and must not be changed under them.
        environment |= {
            "UV_NO_SYNC": "1",
            "UV_PROJECT_ENVIRONMENT": sys.prefix,
            "TMPDIR": str(tmp_path),
        }
        processes.append(
            subprocess.Popen(
                line,
                cwd=ROOT,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                start_new_session=True,
            )
        )
        return Running(processes[-1])

    yield start
    for process in processes:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
