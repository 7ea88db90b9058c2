"""What calls return. All of it is immutable, and can be pickled."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from . import _native, _pictures
from ._native import Board


@dataclass(frozen=True)
class Answer:
    """What a search found, with the fields of `slidetab solve --json`. It draws itself in Jupyter.

    Attributes:
        board: The start.
        goal: The goal: a board, unless it is "rows" or "fringe".
        status: "too_far" disproves `within`. At a "limit", any moves are a quick solution.
        length: The number of moves, or None without a solution.
        moves: The solution in `notation`, or None.
        optimal: Whether the solution is proven shortest; None without one.
        lower_bound: No solution is shorter than this; None if there is no solution at all.
        reason: Why the board is unsolvable, or which limit was reached.
        nodes: The nodes generated.
        seconds: The time taken.
        summary: All but the moves, in words.
        notation: How `moves` is written.
        metric: How moves are counted.
        path: The solution as the blank's moves, whatever the notation.
    """

    board: Board
    goal: Board | str
    status: Literal["solved", "unsolvable", "too_far", "not_in_shard", "limit"]
    length: int | None
    moves: str | None
    optimal: bool | None
    lower_bound: int | None
    reason: str | None
    nodes: int = field(compare=False, repr=False)
    seconds: float = field(compare=False, repr=False)
    summary: str = field(repr=False)
    notation: str = field(repr=False)
    metric: str = field(repr=False)
    path: str | None = field(repr=False)

    def boards(self) -> list[Board]:
        """The start and the board after each move; an empty list without a solution."""
        if self.path is None:
            return []
        return _native.positions(self._session(), self.board, self.path)

    def render(self, *, animate: bool = False, caption: str | None = None) -> _pictures.Svg:
        """The solution as a strip of positions or an animation, or else the board alone."""
        return self._draw(self.path, animate, caption)

    def _draw(self, path: str | None, animate: bool, caption: str | None) -> _pictures.Svg:
        if caption is None:
            caption = "No solution" if self.status == "unsolvable" else self.summary
        return _pictures.draw(
            self._session(), self.board, self.goal, path, ("blank", self.notation), animate, caption
        )

    def _session(self) -> _native.Session:
        return _native.Session(_native.Tables(), {"metric": self.metric})

    def _repr_svg_(self) -> str | None:
        cells, moves = self.board.shape[0] * self.board.shape[1], self.length or 0
        if cells > _native.MOST_CELLS_SHOWN:
            return None
        path = self.path if moves <= _pictures.MOST_MOVES_ANIMATED else None
        return self._draw(path, cells * moves > _pictures.MOST_CELLS_IN_STRIP, None)

    def __str__(self) -> str:
        return f"{self.summary}: {self.moves}" if self.moves else self.summary


@dataclass(frozen=True)
class Outcome(Answer):
    """The answer of a textbook search, and what it cost. `nodes` counts the nodes generated.

    Attributes:
        expanded: The nodes whose children were generated.
        largest_frontier: The most nodes that waited at once.
        memory: The most bytes held at once, without tables.
        branching_factor: The effective branching factor; None unless solved with some moves.
    """

    expanded: int
    largest_frontier: int
    memory: int
    branching_factor: float | None


@dataclass(frozen=True)
class Verdict:
    """What `verify` makes of some moves. It is true if they reach the goal.

    Attributes:
        verdict: "unproven" moves reach the goal, but a limit left open whether fewer do. Only
            a row of `verify_all` can be "unreadable".
        length: How many moves were given.
        shortest: The fewest moves that reach the goal, if that is proven.
        first_bad_move: The first move that cannot be played, counted from 1.
        reason: The verdict in words.
        left: The fewest moves to the goal after the given ones, if that is proven.
        lost: What the moves lost together, which is `length + left - shortest`.
    """

    verdict: Literal["shortest", "longer", "unproven", "wrong_end", "illegal", "unreadable"]
    length: int | None
    shortest: int | None
    first_bad_move: int | None
    reason: str
    left: int | None = None
    lost: int | None = None

    def __bool__(self) -> bool:
        return self.verdict in ("shortest", "longer", "unproven")

    def __str__(self) -> str:
        return f"{'Yes' if self else 'No'}: {self.reason}"


@dataclass(frozen=True)
class Applied:
    """Where one row of `apply_all` leads. It is true if all its moves were played.

    Attributes:
        status: Whether the moves were played, one is "illegal", or the row is "unreadable".
        board: The board that they lead to, if they were played.
        first_bad_move: The first move that cannot be played, counted from 1.
        reason: Why they were not played.
    """

    status: Literal["applied", "illegal", "unreadable"]
    board: Board | None
    first_bad_move: int | None
    reason: str | None

    def __bool__(self) -> bool:
        return self.status == "applied"


@dataclass(frozen=True)
class ReviewedMove:
    """A move and its price, with the fields of `slidetab review --json`.

    Attributes:
        number: Its place, from 1.
        move: The move.
        left: The fewest moves to the goal after it.
        lost: 1 + `left` - the fewest before it, so 0 for a best move.
        best: The moves that would have lost nothing, such as "DR".
        exact: Whether these are proven. If not, "fewest" means the fewest that were found.
    """

    number: int
    move: str
    left: int
    lost: int
    best: str
    exact: bool


@dataclass(frozen=True)
class Review:
    """What some moves lost against the best. If "unsolvable", it has no numbers and no moves.

    Attributes:
        status: Whether the start has a solution.
        fewest: The fewest moves to the goal before the first move.
        solution: A solution of so many moves.
        left: The fewest moves to the goal after the last move.
        lost: What all the moves lost together.
        exact: Whether every figure is proven.
        moves: Each move with its price.
        summary: The review in a line.
    """

    status: Literal["solved", "unsolvable"]
    fewest: int | None
    solution: str | None
    left: int | None
    lost: int | None
    exact: bool
    moves: tuple[ReviewedMove, ...] = field(repr=False)
    summary: str = field(repr=False)

    def __str__(self) -> str:
        return self.summary


@dataclass(frozen=True)
class Hint:
    """A move to play, and how far the goal is.

    Attributes:
        move: The move, or None at the goal.
        at_most: This many moves are enough, the hinted one included. Playing that move lowers it.
        optimal: Whether it is proven that no fewer will do.
    """

    move: str | None
    at_most: int
    optimal: bool


@dataclass(frozen=True)
class Solvability:
    """Whether the goal can be reached, and why. It is true if it can."""

    solvable: bool
    reason: str

    def __bool__(self) -> bool:
        return self.solvable

    def __str__(self) -> str:
        return f"{'Yes' if self else 'No'}: {self.reason}"


@dataclass(frozen=True)
class StressReport:
    """What `stress` found. It is true if the program passed, and prints as its `report`.

    Attributes:
        file: The smallest task file that the program failed, or None.
        report: The verdict, the right answers, their solutions and the program's last words.
        files: The files that it passed before any failure.
        tasks: The tasks in those files.
        seed: The seed that repeats the test.
    """

    verdict: Literal[
        "passed", "wrong answer", "crash", "time-out", "too much output", "too much memory"
    ]
    file: str | None
    report: str
    files: int
    tasks: int
    seed: int

    def __bool__(self) -> bool:
        return self.verdict == "passed"

    def __str__(self) -> str:
        return self.report


class CountedMoves(int):
    """A number of moves, with the metric that counts them."""

    metric: str

    def __new__(cls, moves: int, metric: str) -> CountedMoves:
        self = super().__new__(cls, moves)
        self.metric = metric
        return self

    def __reduce__(self) -> tuple[type, tuple[int, str]]:
        return CountedMoves, (int(self), self.metric)


class Task(NamedTuple):
    """Can `board` become `goal` in at most `k` moves? `within(*task)` answers it.

    If the task was read with a `metric`, its `k` is an integer that carries that metric to
    `within`, and to `within=` of the other functions.
    """

    board: Board
    goal: Board
    k: int


@dataclass(frozen=True)
class Progress:
    """A report from work that is still running. Fields that do not apply are None.

    Attributes:
        kind: What the report is on: the "boards" of a batch, one "search", building a "table",
            or the runs of "stress".
        fraction: How much is done, from 0 to 1; for a search, an estimate for the present bound.
        done: The boards or runs done so far.
        total: The boards in all, if that is known.
        lower_bound: The bound that the search has proven.
        nodes: The nodes that it has generated.
        seconds: The time that it has taken.
        table: What the table is for.
    """

    kind: Literal["boards", "search", "table", "stress"]
    fraction: float | None = None
    done: int | None = None
    total: int | None = None
    lower_bound: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    table: str | None = None
