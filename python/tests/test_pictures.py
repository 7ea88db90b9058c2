import os
from xml.etree import ElementTree

import numpy as np
import pytest

import slidetab

SVG = "{http://www.w3.org/2000/svg}"


def texts(svg):
    return [node.text.strip() for node in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_a_board_draws_its_tiles():
    assert texts(slidetab.Board("3 1/0 2")._repr_svg_()) == ["3", "1", "2"]
    assert slidetab.Board(np.arange(100 * 100).reshape(100, 100))._repr_svg_() is None


def test_an_answer_draws_every_position():
    drawn = texts(slidetab.solve("1 2 3/4 0 6/7 5 8")._repr_svg_())
    assert (drawn[0], drawn.count("8")) == ("2 moves", 3)
    assert texts(slidetab.solve("2 1/3 0")._repr_svg_())[0] == "No solution"


def test_a_long_answer_is_animated_and_says_that_it_is_not_proven():
    svg = slidetab.solve(slidetab.generate(size=6, seed=1)[0], node_limit=1)._repr_svg_()
    assert "@keyframes" in svg
    assert texts(svg)[0].startswith("limit")


def test_a_caption_stays_text(tmp_path):
    picture = slidetab.render("1 2/0 3", moves="R", animate=True, caption="<script>&")
    picture.save(tmp_path / "picture.svg")
    assert texts((tmp_path / "picture.svg").read_text())[0] == "<script>&"
    assert picture._repr_svg_() == picture
    with pytest.raises(ValueError, match="move 2"):
        slidetab.render("1 2/0 3", moves="RR")


@pytest.mark.skipif(os.name != "posix", reason="it limits the size of files")
def test_a_picture_that_cannot_be_written_whole_leaves_the_old_file(tmp_path, run_script):
    path = tmp_path / "picture.svg"
    path.write_text("old")
    printed = run_script(f"""
        import errno, resource, slidetab

        picture = slidetab.render("1 2/0 3")
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        try:
            picture.save({str(path)!r})
        except OSError as error:
            print(errno.errorcode[error.errno], error.filename)
    """)
    assert printed == f"EFBIG {path}"
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
    with pytest.raises(FileNotFoundError, match="missing"):
        slidetab.render("1 2/0 3").save(tmp_path / "missing" / "picture.svg")
