import os
import subprocess
import sys
import textwrap

import numpy as np
import pytest

import oracle

EIGHT = (1, 2, 3, 4, 5, 6, 7, 8, 0)


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    os.environ["SLIDETAB_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def eight():
    """Shuffled 8-puzzles, about half of them unsolvable, and their distances."""
    table, states = oracle.distances((EIGHT,), 3), oracle.shuffled(EIGHT, 20_000, seed=1)
    return np.reshape(states, (-1, 3, 3)), np.array([table.get(state, -1) for state in states])


@pytest.fixture(scope="session")
def hard():
    """A 24-puzzle that no test has the time to prove."""
    return np.array([0, *range(24, 0, -1)]).reshape(5, 5)


@pytest.fixture
def run_script():
    """Runs Python in a process of its own, and gives what it printed."""

    def run(script):
        command = [sys.executable, "-c", textwrap.dedent(script)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run
