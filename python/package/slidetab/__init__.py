"""Exact answers to sliding-tile puzzles, a whole NumPy array at a time.

>>> answer = slidetab.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]])
>>> answer.length, answer.optimal
(31, True)
>>> slidetab.distances(slidetab.generate("4x4", count=3, distance=20))
array([20, 20, 20])

`help(slidetab.Solver)` has the ways to write a board, and the options that every function takes.
Bad input is a `ValueError`, and a limit that leaves a number unknown is a `LimitError`.
"""

from ._arguments import MOVES
from ._binary import binary_boards, binary_table
from ._errors import LimitError
from ._guide import Guide
from ._native import VERSION as _VERSION
from ._native import Board
from ._pictures import Svg
from ._results import (
    Answer,
    Applied,
    Hint,
    Outcome,
    Progress,
    Review,
    ReviewedMove,
    Solvability,
    StressReport,
    Task,
    Verdict,
)
from ._seeds import last_seed
from ._solver import Solver
from ._solver import shared as _shared

__version__ = _VERSION

apply = _shared.apply
apply_all = _shared.apply_all
build_tables = _shared.build_tables
check = _shared.check
count_solutions = _shared.count_solutions
distance = _shared.distance
distances = _shared.distances
first_moves = _shared.first_moves
generate = _shared.generate
generate_tasks = _shared.generate_tasks
guide = _shared.guide
heuristics = _shared.heuristics
histogram = _shared.histogram
read_boards = _shared.read_boards
read_tasks = _shared.read_tasks
render = _shared.render
review = _shared.review
search = _shared.search
shorten = _shared.shorten
solutions = _shared.solutions
solvability = _shared.solvability
solvable = _shared.solvable
solvable_mask = _shared.solvable_mask
solve = _shared.solve
solve_all = _shared.solve_all
stress = _shared.stress
verify = _shared.verify
verify_all = _shared.verify_all
within = _shared.within

__all__ = [
    "MOVES",
    "Answer",
    "Applied",
    "Board",
    "Guide",
    "Hint",
    "LimitError",
    "Outcome",
    "Progress",
    "Review",
    "ReviewedMove",
    "Solvability",
    "Solver",
    "StressReport",
    "Svg",
    "Task",
    "Verdict",
    "apply",
    "apply_all",
    "binary_boards",
    "binary_table",
    "build_tables",
    "check",
    "count_solutions",
    "distance",
    "distances",
    "first_moves",
    "generate",
    "generate_tasks",
    "guide",
    "heuristics",
    "histogram",
    "last_seed",
    "read_boards",
    "read_tasks",
    "render",
    "review",
    "search",
    "shorten",
    "solutions",
    "solvability",
    "solvable",
    "solvable_mask",
    "solve",
    "solve_all",
    "stress",
    "verify",
    "verify_all",
    "within",
]
