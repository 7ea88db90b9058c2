"""A solver's questions about one board."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from . import _arguments, _native, _pictures, _programs
from ._arguments import MOVES
from ._base import Base
from ._guide import Guide
from ._native import Board
from ._results import Answer, Outcome, Review, ReviewedMove, Solvability, Verdict
from ._types import BoardLike, Heuristic, Integer, MovesLike, Notation, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack


class OneBoard(Base):
    def distance(
        self, board: BoardLike, goal: BoardLike = "standard", **options: Unpack[Options]
    ) -> int | None:
        """The fewest moves from `board` to `goal`, or None if it is unreachable.

        A limit raises `LimitError`. See `Solver` for boards, goals and `options`.

        >>> slidetab.distance("0x0/101/011", "001/10x/011")
        2
        """
        return _native.distance(self._session(options), board, goal)

    def within(
        self, board: BoardLike, goal: BoardLike, k: Integer, **options: Unpack[Options]
    ) -> bool:
        """Whether `board` can become `goal` in at most `k` moves.

        A limit raises `LimitError`. See `Solver` for boards, goals and `options`.

        >>> slidetab.within("0x0/101/000", "000/x01/100", 3)
        False
        """
        return _native.within(self._session(options, k), board, goal, k)

    def solve(
        self,
        board: BoardLike,
        goal: BoardLike = "standard",
        *,
        within: Integer | None = None,
        any: bool = False,
        fast: bool = False,
        shard: str | tuple[int, int] | None = None,
        algorithm: str | None = None,
        heuristic: Heuristic | None = None,
        notation: Notation = "blank",
        runs: bool = False,
        no_fallback: bool = False,
        **options: Unpack[Options],
    ) -> Answer:
        """The alphabetically first of the shortest solutions, or why there is none.

        A limit gives the status "limit", the proven bound and a quick solution.
        See `Solver` for boards, goals and `options`.

        Args:
            within: Look only for a solution of at most so many moves.
            any: Take any solution that answers the question, which is quicker.
            fast: Give a short solution at once, without proof; `time_limit` buys a shorter one.
            shard: Search only share I of N, as "I/N" or (I, N). It needs `within`.
            algorithm: Run this textbook search, as `search` does.
            heuristic: Its heuristic.
            notation: Name the way that the "blank" or the "tile" goes, or the tiles' "numbers".
            runs: Write a count after a letter that repeats, as in "R2D".
            no_fallback: At a limit, do not go on to find a quick solution.

        >>> print(slidetab.solve([[1, 2, 3], [4, 0, 6], [7, 5, 8]]))
        2 moves: DR
        """
        if algorithm is None and heuristic is None:
            query, style = (within, shard, bool(fast), bool(any)), (notation, bool(runs))
            session = self._session(options, within)
            return Answer(**_native.solve(session, board, goal, query, style, bool(no_fallback)))
        if algorithm is None:
            raise ValueError("heuristic needs an algorithm, such as 'astar'")
        if any or fast or shard is not None:
            raise ValueError("algorithm cannot be used with any, fast or shard")
        return self.search(
            board,
            goal,
            algorithm=algorithm,
            heuristic=heuristic,
            within=within,
            notation=notation,
            runs=runs,
            **options,
        )

    def solutions(
        self,
        board: BoardLike,
        goal: BoardLike = "standard",
        *,
        within: Integer | None = None,
        slack: Integer = 0,
        notation: Notation = "blank",
        runs: bool = False,
        **options: Unpack[Options],
    ) -> list[str]:
        """Every shortest solution, in alphabetical order of the blank's moves.

        With `slack`, those up to so many moves longer that repeat no board follow, by length.
        The list is empty if there is none, or none `within` so many moves. It is never partial:
        a limit raises `LimitError`. The other arguments are those of `solve`.

        >>> slidetab.solutions("0 3/2 1")
        ['DRULDR', 'RDLURD']
        """
        session, style = self._session(options, within), (notation, bool(runs))
        return _native.solutions(session, board, goal, (within, slack), style)

    def count_solutions(
        self,
        board: BoardLike,
        goal: BoardLike = "standard",
        *,
        within: Integer | None = None,
        slack: Integer = 0,
        **options: Unpack[Options],
    ) -> int:
        """How many solutions `solutions` would give. Without `slack`, they are not listed.

        >>> slidetab.count_solutions("8 6 7/2 5 4/3 0 1")
        40
        """
        session = self._session(options, within)
        count = _native.count_solutions(session, board, goal, (within, slack))
        return int.from_bytes(count, "little")

    def search(
        self,
        board: BoardLike,
        goal: BoardLike = "standard",
        *,
        algorithm: str = "astar",
        heuristic: Heuristic | None = None,
        batch_size: Integer | None = None,
        consistent: bool = False,
        weight: float | None = None,
        within: Integer | None = None,
        count_undo: bool = False,
        notation: Notation = "blank",
        runs: bool = False,
        **options: Unpack[Options],
    ) -> Outcome:
        """Runs a textbook search on one thread, and counts what it costs.

        Args:
            algorithm: "astar", "idastar", "lc-bnb", "fifo-bnb" or "dfs-bnb"; or a blind one:
                "bfs", "dijkstra", "dfs" or "dfid".
            heuristic: "misplaced", "manhattan" (the default), "linear-conflict", "tables", or a
                function `h(board, goal)` of two arrays, which runs on the calling thread. Its
                value is any real number, and is taken as 0 at the goal and at least 1 elsewhere.
                "astar" and "lc-bnb" order their nodes by its fraction too; the rest round down.
                It sees tiles that may end in each other's places as equal.
            batch_size: Give the function up to so many boards at once, as shape (n, rows, cols),
                with one goal, for n values. The search's moves and counts stay the same.
            consistent: Promise that the function is 0 at the goal and that no move changes it by
                more than 1. Only then is its solution taken as a proof, and only if the search
                meets no move that breaks the promise.
            weight: Make "astar" expand the least g + weight * h.
            count_undo: Also generate the child that undoes the last move.

        The other arguments are those of `solve`.

        >>> def misplaced(board, goal):
        ...     return ((board != goal) & (board != 0)).sum()
        >>> outcome = slidetab.search("4 1 3/0 2 6/7 5 8", heuristic=misplaced, consistent=True)
        >>> outcome.moves, outcome.optimal, outcome.expanded
        ('URDDR', True, 5)
        """
        estimate: object = heuristic
        if callable(heuristic):
            estimate = partial(_programs.estimates, heuristic, batch_size is not None)
        method = {
            "algorithm": algorithm,
            "heuristic": estimate,
            "batch_size": batch_size,
            "consistent": bool(consistent),
            "weight": weight,
            "within": within,
            "count_undo": bool(count_undo),
        }
        session, style = self._session(options, within), (notation, bool(runs))
        return Outcome(**_native.search(session, board, goal, method, style))

    def solvable(
        self, board: BoardLike, goal: BoardLike = "standard", **options: Unpack[Options]
    ) -> bool:
        """Whether `board` can reach `goal`. `solvability` also says why.

        >>> slidetab.solvable("1 2 3/4 5 6/8 7 0")
        False
        """
        return self.solvability(board, goal, **options).solvable

    def solvability(
        self, board: BoardLike, goal: BoardLike = "standard", **options: Unpack[Options]
    ) -> Solvability:
        """Whether `board` can reach `goal`, with a reason that can be checked by hand."""
        return Solvability(*_native.solvability(self._session(options), board, goal))

    def verify(
        self,
        board: BoardLike,
        moves: MovesLike,
        goal: BoardLike = "standard",
        *,
        notation: Notation = "blank",
        order: str = MOVES,
        **options: Unpack[Options],
    ) -> Verdict:
        """Whether `moves` are legal, reach the goal, and are a shortest solution.

        Moves are text, such as "R2D", or a list of single moves. An integer from 0 to 3 is the
        letter in that place of `order`, as in `first_moves`, or with `notation="numbers"` any
        integer is a tile. A list may be padded with -1. Without a limit of your own, the proof
        gets 30 seconds.

        >>> print(slidetab.verify("1 2 3/4 0 6/7 5 8", "UDDR"))
        Yes: 4 moves, reaching the goal, but the shortest solution has 2
        """
        reading = _arguments.reading(notation, order)
        return Verdict(**_native.verify(self._session(options), board, moves, goal, reading))

    def review(
        self,
        board: BoardLike,
        moves: MovesLike,
        goal: BoardLike = "standard",
        *,
        notation: Notation = "blank",
        order: str = MOVES,
        **options: Unpack[Options],
    ) -> Review:
        """What each of `moves` lost against the best. They need not reach the goal.

        A limit is for the whole review, and what is not proven within it is not `exact`. The
        arguments are those of `verify`.

        >>> slidetab.review("1 2 3/4 0 6/7 5 8", "DLRR").moves[1]
        ReviewedMove(number=2, move='L', left=2, lost=2, best='R', exact=True)
        """
        reading = _arguments.reading(notation, order)
        fields, prices = _native.review(self._session(options), board, moves, goal, reading)
        return Review(**fields, moves=tuple(ReviewedMove(**price) for price in prices))

    def guide(
        self,
        board: BoardLike,
        goal: BoardLike = "standard",
        *,
        notation: Notation = "blank",
        order: str = MOVES,
        **options: Unpack[Options],
    ) -> Guide:
        """A guide for a game that starts at `board`. The limits are for each hint.

        >>> guide = slidetab.guide("1 2 3/4 0 6/7 5 8")
        >>> guide.play("U")
        >>> guide.hint()
        Hint(move='D', at_most=3, optimal=True)
        """
        reading = _arguments.reading(notation, order)
        return Guide(self, _native.Guide(self._session(options), board, goal, reading), options)

    def shorten(
        self,
        board: BoardLike,
        moves: MovesLike,
        goal: BoardLike | None = None,
        *,
        notation: Notation = "blank",
        runs: bool = False,
        **options: Unpack[Options],
    ) -> Answer:
        """Moves that lead to the same board as `moves` do, and are no more.

        They are a shortest way if that is within reach, and otherwise no longer than a `fast` one.
        If they reach a `goal` that many boards meet, the new moves may end on any of those.

        >>> slidetab.shorten("1 2 3/4 0 6/7 5 8", "DLRR").moves
        'DR'
        """
        style = (notation, bool(runs))
        return Answer(**_native.shorten(self._session(options), board, moves, goal, style))

    def apply(
        self,
        board: BoardLike,
        moves: MovesLike,
        *,
        notation: Notation = "blank",
        order: str = MOVES,
        invert: bool = False,
        **options: Unpack[Options],
    ) -> Board:
        """The board that `moves` lead to, or with `invert`, the one from which they lead here.

        >>> slidetab.apply("1 2 3/4 5 6/7 8 0", "L2U")
        Board('1 2 3/0 5 6/4 7 8')
        """
        reading = _arguments.reading(notation, order)
        end, _, reason = _native.apply(self._session(options), board, moves, reading, bool(invert))
        if end is None:
            raise ValueError(reason)
        return end

    def render(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        moves: MovesLike | None = None,
        review: bool = False,
        animate: bool = False,
        caption: str | None = None,
        notation: Notation = "blank",
        **options: Unpack[Options],
    ) -> _pictures.Svg:
        """An SVG of a board, or of `moves` played on it, as a strip or an animation.

        `goal` sets the tiles' colours, and `review` marks the moves that lost against the best.
        `Answer.render` draws a solution.
        """
        if animate and moves is None:
            raise ValueError("animate needs moves; solve(board).render(animate=True) finds some")
        if review and moves is None:
            raise ValueError("review needs moves")
        if review and goal is None:
            goal = "standard"
        session, notations = self._session(options), (notation, notation)
        return _pictures.draw(session, board, goal, moves, notations, animate, caption, review)
