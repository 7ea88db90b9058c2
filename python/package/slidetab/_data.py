"""A solver's files, generators and tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from . import _arguments, _native, _programs, _seeds
from ._base import Base
from ._native import Board
from ._results import CountedMoves, StressReport, Task
from ._types import BoardLike, File, Integer, Integers, Mask, Options, Size

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Data(Base):
    def generate(
        self,
        size: Size | None = None,
        /,
        count: Integer | None = None,
        *,
        goal: BoardLike = "standard",
        seed: Integer | None = None,
        distance: Integer | str | range | tuple[int, int] | None = None,
        uniform: bool = False,
        unique: bool = False,
        all: bool = False,
        **options: Unpack[Options],
    ) -> Integers:
        """Random boards that can reach `goal`, as shape (count, rows, cols).

        A named goal needs `size`. The array must fit `memory`. See `Solver` for `options`.

        Args:
            count: How many boards; 1 by default.
            seed: One seed gives the same boards on every machine, and the same as
                `slidetab generate`. None takes a fresh one, which `last_seed` gives.
            distance: Only boards so far from the goal: 20, `range(20, 26)`, "20..25" or (20, 25)
                with both ends included, "20..max", or "max". Each distance has the same chance,
                and then each board at it. Where only a random walk finds such boards, some come
                more often than others, and it warns.
            uniform: Give every board in the range the same chance, and fail rather than walk.
            unique: Give no board twice.
            all: Give every such board once.

        >>> slidetab.generate("2x3", distance="max", all=True).tolist()
        [[[4, 5, 0], [1, 2, 3]]]
        """
        if all and (count is not None or seed is not None):
            raise ValueError("all gives every board in a fixed order, and takes no count or seed")
        wanted = {
            "count": 1 if count is None and not all else count,
            "seed": 0 if all else _seeds.chosen(seed),
            "distance": _arguments.distances(distance),
            "uniform": bool(uniform),
            "unique": bool(unique),
        }
        return _native.generate(self._sized(size, options), goal, wanted)

    def read_boards(self, file: File, **options: Unpack[Options]) -> list[Board]:
        """The boards of a file, in any layout that the command reads. `file` is as for `check`."""
        return _native.read_boards(self._session(options), _arguments.content(file))

    def check(
        self,
        file: File,
        *,
        tiles: str = "01",
        strict: bool = False,
        max_t: int | None = None,
        max_k: int | None = None,
        **options: Unpack[Options],
    ) -> Mask:
        """The answer to each task of a task file: T, then K and two boards for each task.

        Args:
            file: A path or an open file; or the content, as bytes or as text with a line break.
            tiles: The tiles, one character each, on boards of `size`, which is 3x3 by default.
            strict: Take only the judge's exact layout, with T up to `max_t` and K up to `max_k`.
                Those are 10 and 9 by default, and need `strict`.

        >>> slidetab.check(b"1  2 0x0/101/011 001/10x/011")
        array([ True])
        """
        session, limits = self._session(options), _arguments.task_limits(strict, max_t, max_k)
        answers = _native.check(session, _arguments.content(file), tiles, limits)
        return np.frombuffer(bytearray(answers), np.bool_)

    def read_tasks(
        self,
        file: File,
        *,
        tiles: str = "01",
        strict: bool = False,
        max_t: int | None = None,
        max_k: int | None = None,
        **options: Unpack[Options],
    ) -> list[Task]:
        """The tasks of a task file. The arguments are those of `check`."""
        session, limits = self._session(options), _arguments.task_limits(strict, max_t, max_k)
        tasks = _native.read_tasks(session, _arguments.content(file), tiles, limits)
        if (metric := session.metric) is None:
            return [Task(*task) for task in tasks]
        return [Task(board, goal, CountedMoves(k, metric)) for board, goal, k in tasks]

    def generate_tasks(
        self,
        count: Integer,
        *,
        seed: Integer | None = None,
        tiles: str = "01",
        max_k: int = 9,
        **options: Unpack[Options],
    ) -> str:
        """The text of a random task file, as `slidetab generate --tasks` writes it.

        `seed` is as for `generate`, and `tiles` as for `check`. The text must fit `memory`.
        """
        session = self._session(options)
        return _native.generate_tasks(session, count, _seeds.chosen(seed), tiles, max_k)

    def stress(
        self,
        program: _programs.Program,
        *,
        seed: Integer | None = None,
        tiles: str = "01",
        max_t: int = 10,
        max_k: int = 9,
        files: int = 1000,
        duration: float = 30,
        **options: Unpack[Options],
    ) -> StressReport:
        """Tests `program` as `slidetab stress` does, and shrinks the first file that it fails.

        Args:
            program: A program's path, or a list of that and its arguments. It is run with no
                shell, for `time_limit` seconds a file, or 2. Or it is a function from the text
                of a task file to its output, which runs on the calling thread and has no limits:
                a `TimeoutError` from it is a time-out, and any other exception is a crash.
            files: How many random files follow the suite.
            duration: The seconds after which no random file is begun.

        `seed` is as for `generate`, and the other arguments as for `check`.

        >>> found = slidetab.stress(lambda file: "Yes\\n" * int(file.split()[0]))
        >>> found.verdict, found.file.split()[:2]
        ('wrong answer', ['1', '0'])
        """
        terms = {
            "seed": _seeds.chosen(seed),
            "tiles": tiles,
            "max_t": max_t,
            "max_k": max_k,
            "files": files,
            "duration": duration,
        }
        run = _programs.runnable(program)
        return StressReport(**_native.stress(self._session(options), run, terms))

    def build_tables(
        self,
        size: Size | None = None,
        /,
        *,
        goal: BoardLike = "standard",
        **options: Unpack[Options],
    ) -> list[str]:
        """Makes the strongest tables that fit `memory`, and saves them in the cache.

        Searches make tables as they pay, so this only does it early. A named goal needs `size`.
        It gives what each table is for.
        """
        return _native.build_tables(self._sized(size, options), goal)

    def histogram(
        self,
        size: Size | None = None,
        /,
        *,
        goal: BoardLike = "standard",
        **options: Unpack[Options],
    ) -> Integers:
        """How many boards lie at each distance, from an exact table. A named goal needs `size`.

        >>> slidetab.histogram("2x2")
        array([1, 2, 2, 2, 2, 2, 1])
        """
        return np.array(_native.histogram(self._sized(size, options), goal), np.int64)

    def _sized(self, size: Size | None, options: Options) -> _native.Session:
        if size is not None and options.get("size") is not None:
            raise TypeError("size is given twice")
        return self._session(options if size is None else {**options, "size": size})
