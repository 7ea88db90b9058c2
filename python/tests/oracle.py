"""Plain breadth-first search over tuples, which shares nothing with the package.

A state is the cells in reading order. 0 is a blank and 99 a wall; in a goal, 98 is a free cell.
"""

import itertools
import random
from collections import deque
from functools import cache

import numpy as np

WAYS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
BLANK, WALL, FREE = 0, 99, 98


def flat(board):
    return tuple(np.asarray(board).ravel().tolist())


def slides(state, cols, multi_tile=False):
    """Each move: the blank's cell, its way, and the state after it."""
    rows = len(state) // cols
    for blank in (cell for cell, tile in enumerate(state) if tile == BLANK):
        for way, (down, right) in WAYS.items():
            cells, (row, col) = list(state), divmod(blank, cols)
            while 0 <= row + down < rows and 0 <= col + right < cols:
                here, there = row * cols + col, (row + down) * cols + col + right
                if cells[there] in (BLANK, WALL):
                    break
                cells[here], cells[there] = cells[there], BLANK
                yield blank, way, tuple(cells)
                if not multi_tile:
                    break
                row, col = row + down, col + right


@cache
def distances(goals, cols, multi_tile=False):
    """The distance to the nearest of `goals` from every state that reaches one."""
    found, queue = dict.fromkeys(goals, 0), deque(goals)
    while queue:
        state = queue.popleft()
        for _, _, after in slides(state, cols, multi_tile):
            if after not in found:
                found[after] = found[state] + 1
                queue.append(after)
    return found


def first_moves(state, cols, table, multi_tile=False):
    """The ways in which a shortest solution can start, in alphabetical order."""
    if state not in table:
        return []
    nearer = (way for _, way, to in slides(state, cols, multi_tile) if table[to] < table[state])
    return sorted(set(nearer))


def first_solution(state, cols, table):
    moves = ""
    while table[state]:
        _, way, state = next(s for s in slides(state, cols) if table[s[2]] < table[state])
        moves += way
    return moves


def play(state, cols, moves):
    for move in moves:
        state = next(after for _, way, after in slides(state, cols) if way == move)
    return state


def arrangements(state):
    """Every order of the tiles and blanks, around the walls."""
    loose = [tile for tile in state if tile != WALL]
    for order in sorted(set(itertools.permutations(loose))):
        tiles = iter(order)
        yield tuple(WALL if tile == WALL else next(tiles) for tile in state)


def shuffled(state, count, seed):
    generator = random.Random(seed)
    return [tuple(generator.sample(state, len(state))) for _ in range(count)]
