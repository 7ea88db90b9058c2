"""The extension's modules use each other in one direction only."""

import re
from pathlib import Path

SOURCES = Path(__file__).parents[1] / "src"


def test_a_module_uses_only_those_that_lib_rs_lists_before_it():
    lines = re.findall(r"//! (\d+)\. (.*)", (SOURCES / "lib.rs").read_text(encoding="utf-8"))
    layers = {name: int(layer) for layer, names in lines for name in re.findall(r"\w+", names)}
    files = [file for file in SOURCES.rglob("*.rs") if file.name != "lib.rs"]
    modules = {file: Path(file.relative_to(SOURCES).parts[0]).stem for file in files}
    assert set(modules.values()) == set(layers)
    for file, module in modules.items():
        text = file.read_text(encoding="utf-8")
        used = set(re.findall(r"(?<!\$)crate::(\w+)", text))
        assert [name for name in used if layers[name] >= layers[module]] == [], file
        assert not re.search(r"super::|crate::\{", text), file
