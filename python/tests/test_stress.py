import os
import signal
import sys
import time
from pathlib import Path

import pytest

import slidetab


def right(file):
    return "".join("Yes\n" if answer else "No\n" for answer in slidetab.check(file))


def test_a_right_program_passes():
    report = slidetab.stress(right, seed=1, files=3)
    assert (bool(report), report.file, report.files, report.seed) == (True, None, 13, 1)


@pytest.mark.parametrize(
    ("error", "verdict", "words"),
    [
        (IndexError("row 3"), "crash", "IndexError: row 3"),
        (TimeoutError(), "time-out", "time limit"),
    ],
)
def test_an_exception_is_shrunk_to_the_least_k(error, verdict, words):
    def program(file):
        if any(task.k >= 4 for task in slidetab.read_tasks(file)):
            raise error
        return right(file)

    report = slidetab.stress(program, seed=2)
    assert (bool(report), report.verdict) == (False, verdict)
    assert [task.k for task in slidetab.read_tasks(report.file, strict=True)] == [4]
    assert words in str(report)


@pytest.mark.parametrize(
    ("script", "limits", "verdict"),
    [
        ("exit 3", {}, "crash"),
        ("true", {}, "wrong answer"),
        ("yes", {}, "too much output"),
        ("sleep 100", {"time_limit": 0.5}, "time-out"),
    ],
)
def test_a_process_is_stopped_and_has_its_last_words_shown(script, limits, verdict):
    program = ["sh", "-c", f"echo gave up >&2; {script}"]
    report = slidetab.stress(program, seed=3, max_t=1, max_k=0, **{"time_limit": 60, **limits})
    assert (report.verdict, str(report).splitlines()[-1]) == (verdict, "  gave up")


def test_a_path_names_a_file_in_this_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match="could not be run"):
        slidetab.stress(Path("silent"))
    Path("silent").write_text("#!/bin/sh\n")
    Path("silent").chmod(0o700)
    assert slidetab.stress(Path("./silent"), time_limit=60).verdict == "wrong answer"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ctrl_c_kills_the_process(tmp_path):
    # A background job inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    script = f'echo $$ >"$0"; kill -{int(signal.SIGINT)} {os.getpid()}; exec sleep 100'
    with pytest.raises(KeyboardInterrupt):
        slidetab.stress(["sh", "-c", script, tmp_path / "id"], time_limit=100)
    process, deadline = Path("/proc", (tmp_path / "id").read_text().strip()), time.time() + 60
    while process.exists():
        assert time.time() < deadline
        time.sleep(0.01)


def test_an_interruption_is_no_crash():
    def program(file):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        slidetab.stress(program)


@pytest.mark.parametrize(
    ("program", "flags", "cause"),
    [
        (3, {}, "must be a path"),
        ([], {}, "no program"),
        ("true", {"time_limit": 0}, "time limit of 0"),
        (lambda _: None, {}, "not NoneType"),
        (right, {"max_t": 0}, "at least 1"),
        (right, {"duration": -1}, "duration"),
        (right, {"tiles": "01="}, "no walls"),
    ],
)
def test_bad_arguments_are_named(program, flags, cause):
    with pytest.raises(ValueError, match=cause):
        slidetab.stress(program, **flags)
