import os

import numpy as np
import pytest

import slidetab


def damage(file):
    """Flips a bit of a table file, which is read-only, and gives its sound bytes."""
    sound = file.read_bytes()
    file.unlink()
    file.write_bytes(sound[:-1] + bytes([sound[-1] ^ 1]))
    return sound


def test_tables_go_to_the_commands_folder_and_are_read_from_it(tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDETAB_CACHE", str(tmp_path))
    slidetab.Solver(cache_dir=False).build_tables(size=3)
    assert list(tmp_path.iterdir()) == []
    assert slidetab.build_tables(size=3) == ["exact 3x3 abc/def/gh_"]
    (file,) = tmp_path.iterdir()
    sound = damage(file)
    monkeypatch.delenv("SLIDETAB_CACHE")
    with pytest.warns(UserWarning, match="building it again"):
        assert slidetab.Solver(cache_dir=tmp_path).histogram(size=3).sum() == 181_440
    assert file.read_bytes() == sound


def test_only_a_batch_that_pays_for_a_cached_table_reads_it(tmp_path, eight):
    slidetab.Solver(cache_dir=tmp_path).build_tables(size=3)
    (file,) = tmp_path.iterdir()
    # Reading a damaged file gives a warning, which is an error here.
    damage(file)
    solver = slidetab.Solver(cache_dir=tmp_path)
    assert solver.distances(["123456708"]).tolist() == [1]
    assert solver.first_moves(["123456708"]).tolist() == [[False, False, True, False]]
    with pytest.warns(UserWarning, match="building it again"):
        np.testing.assert_array_equal(solver.distances(eight[0], unreachable=-1), eight[1])


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("limit", "files"), [(0, 0), ("0", 0), ("1M", 1)])
def test_the_cache_keeps_to_its_limit(tmp_path, eight, limit, files):
    solver = slidetab.Solver(cache_dir=tmp_path, cache_limit=limit)
    np.testing.assert_array_equal(solver.distances(eight[0], unreachable=-1), eight[1])
    assert len(list(tmp_path.glob("*.slidetab"))) == files


@pytest.mark.skipif(os.name != "posix", reason="it runs cp")
def test_copying_over_a_cached_table_between_calls_does_no_harm(tmp_path, run_script):
    printed = run_script(f"""
        import pathlib, subprocess
        import slidetab

        folder = pathlib.Path({str(tmp_path)!r})
        rules = dict(size="2x5", cache_dir=folder)
        slidetab.Solver(**rules).build_tables()
        (table,) = folder.iterdir()
        solver = slidetab.Solver(**rules)
        solver.build_tables()
        boards = solver.generate(count=300, seed=1)
        before = solver.distances(boards)
        (folder / "other").write_text("short")
        table.chmod(0o644)
        subprocess.run(["cp", folder / "other", table], check=True)
        print((solver.distances(boards) == before).all())
    """)
    assert printed == "True"
