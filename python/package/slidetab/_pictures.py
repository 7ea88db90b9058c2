"""Pictures that show themselves in Jupyter."""

from __future__ import annotations

import os

from . import _native

# An answer shows itself as a strip while that stays easy to survey, then as an animation.
MOST_CELLS_IN_STRIP = 1600
MOST_MOVES_ANIMATED = 2000


class Svg(str):
    """The text of an SVG picture. It draws itself in Jupyter."""

    __slots__ = ()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture to a file, whole or not at all."""
        _native.save(path, self)

    def _repr_svg_(self) -> str:
        return str(self)


def draw(
    session: _native.Session,
    board: object,
    goal: object,
    moves: object,
    notations: tuple[str, str],
    animate: bool,
    caption: str | None,
    review: bool = False,
) -> Svg:
    """Draws `moves`, which are read in the first of `notations` and shown in the second."""
    scene = {
        "goal": goal,
        "moves": moves,
        "notations": notations,
        "animate": bool(animate),
        "caption": caption,
        "review": bool(review),
    }
    return Svg(_native.render(session, board, scene))
