"""The examples of the manual and of the docstrings, run as written."""

import doctest
import inspect
import re
from pathlib import Path

import pytest

import slidetab

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"
PUBLIC = [name for name in slidetab.__all__ if callable(getattr(slidetab, name))]


def failures(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    return doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed


@pytest.mark.skipif(not MANUAL.exists(), reason="only a checkout has the manual")
def test_the_manual_runs_and_names_every_function(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = MANUAL.read_text(encoding="utf-8")
    blocks = re.findall(r"```pycon\n(.*?)```", text, re.DOTALL)
    assert failures("\n".join(blocks), "python.md", {}) == 0
    assert (tmp_path / "train.npz").exists()
    functions = [name for name in PUBLIC if name.islower()]
    assert [name for name in functions if not re.search(rf"[`.]{name}[`(]", text)] == []


@pytest.mark.parametrize(
    "item", [slidetab, *(getattr(slidetab, name) for name in PUBLIC)], ids=["slidetab", *PUBLIC]
)
def test_everything_has_a_docstring_whose_examples_run(item):
    assert item.__doc__
    assert failures(inspect.getdoc(item), item.__name__, {"slidetab": slidetab}) == 0
