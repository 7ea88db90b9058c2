"""Reviews, hints, and batches of games."""

import dataclasses
import random

import numpy as np
import pytest

import oracle
import slidetab

GOAL = (1, 2, 3, 4, 5, 0)
TABLE = oracle.distances((GOAL,), 3)
EASY = "1 2 3/4 0 6/7 5 8"


def games(count):
    """Random starts, each with a random walk and the states on its way."""
    generator = random.Random(1)
    for start in generator.sample(sorted(TABLE), count):
        moves, states = "", [start]
        for _ in range(generator.randrange(8)):
            _, way, state = generator.choice(list(oracle.slides(states[-1], 3)))
            moves += way
            states.append(state)
        yield moves, states


def test_a_review_has_the_prices_of_bfs():
    for moves, states in games(40):
        review = slidetab.review(states[0], moves, size=(2, 3))
        expected = [
            (
                number,
                move,
                TABLE[to],
                1 + TABLE[to] - TABLE[at],
                "".join(oracle.first_moves(at, 3, TABLE)),
                True,
            )
            for number, (move, at, to) in enumerate(zip(moves, states, states[1:]), 1)
        ]
        assert list(map(dataclasses.astuple, review.moves)) == expected
        assert (review.fewest, review.left) == (TABLE[states[0]], TABLE[states[-1]])
        assert review.exact
        assert review.lost == len(moves) + review.left - review.fewest
        assert oracle.play(states[0], 3, review.solution) == GOAL


def test_an_unsolvable_board_has_no_prices_and_no_hint():
    review = slidetab.review("2 1/3 0", "U")
    assert (review.status, review.lost, review.moves) == ("unsolvable", None, ())
    with pytest.raises(ValueError, match="unsolvable"):
        slidetab.guide("2 1/3 0").hint()


def test_a_picture_marks_the_losses():
    assert "better: R" in slidetab.render(EASY, moves="DLRR", review=True)
    with pytest.raises(ValueError, match="review needs moves"):
        slidetab.render(EASY, review=True)


@pytest.mark.parametrize("notation", ["blank", "tile", "numbers"])
def test_hints_that_are_followed_reach_the_goal(notation):
    board = slidetab.generate("6x6", count=1, seed=3)[0]
    guide = slidetab.guide(board, notation=notation, node_limit=2000)
    hint = guide.hint()
    assert not hint.optimal
    while hint.move is not None:
        guide.play(hint.move)
        before, hint = hint, guide.hint()
        assert hint.at_most < before.at_most
    assert slidetab.distance(guide.board) == hint.at_most == 0


def test_a_guide_hears_of_no_move_if_one_is_illegal():
    guide = slidetab.guide(EASY)
    with pytest.raises(ValueError, match="move 2"):
        guide.play("DD")
    assert guide.board == slidetab.Board(EASY)


@pytest.mark.parametrize("order", ["DLRU", "URDL"])
def test_padded_actions_get_the_grades_of_bfs(order):
    played = list(games(60))
    boards = np.array([states[0] for _, states in played]).reshape(-1, 2, 3)
    actions = np.full((len(played), 8), -1, np.int8)
    for row, (moves, _) in zip(actions, played):
        row[: len(moves)] = [order.index(move) for move in moves]
    verdicts = slidetab.verify_all(boards, actions, order=order)
    ends = slidetab.apply_all(boards, actions, order=order)
    assert len(verdicts) == len(ends) == len(played)
    for (moves, states), verdict, end in zip(played, verdicts, ends):
        before, after = TABLE[states[0]], TABLE[states[-1]]
        assert (verdict.shortest, verdict.left) == (before, after)
        assert (verdict.lost, bool(verdict)) == (len(moves) + after - before, after == 0)
        assert oracle.flat(end.board) == states[-1]


def test_a_bad_row_is_unreadable_and_spares_the_others():
    bad_moves = ["DQ", None, [7], [0, -1, 2], [0.5], "\ud800"]
    boards = ["1 2/3", None, *[EASY] * (len(bad_moves) + 2)]
    moves = ["D", "D", *bad_moves, "DD", [0, 2]]
    expected = ["unreadable"] * 8 + ["illegal"]
    verdicts, ends = slidetab.verify_all(boards, moves), slidetab.apply_all(boards, moves)
    assert [verdict.verdict for verdict in verdicts] == [*expected, "shortest"]
    assert [end.status for end in ends] == [*expected, "applied"]
    assert verdicts[-2].first_bad_move == ends[-2].first_bad_move == 2
    assert "7 is not an action" in verdicts[4].reason


def test_each_board_may_have_its_own_goal():
    verdicts = slidetab.verify_all(["1 2/0 3"] * 2, ["R", "U"], ["1 2/3 0", "0 2/1 3"])
    assert [verdict.verdict for verdict in verdicts] == ["shortest"] * 2


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (([EASY], "DR"), {}, "a row for each board"),
        (([EASY], ["D", "R"]), {}, "2 rows of moves"),
        (([EASY], ["DR"], "standrad"), {}, "the goal"),
        (([EASY], ["DR"]), {"order": "DD"}, "order must"),
        (([EASY], ["DR"]), {"notation": "tiles"}, "notation must"),
    ],
)
def test_what_is_wrong_with_a_whole_batch_is_an_error(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        slidetab.verify_all(*arguments, **options)
