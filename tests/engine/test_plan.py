"""Following the coach, checked against a search that shares no code with it."""

from functools import cache

from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.engine.distance import best_move
from game.engine.modes import MODES
from game.engine.plan import plan
from game.engine.puzzle import Puzzle
from tests.engine.search import distances_from, neighbours, positions

searched_from = cache(distances_from)


def follow(puzzle, position):
    """Play each plan's last aim. Returns each position on the way, with its plan."""
    way = []
    while position != puzzle.goal:
        aims = plan(puzzle, position)
        way.append((position, aims))
        move = position[aims[-1].disk - 1] + aims[-1].to
        assert (move, position.index(move[0]) + 1) == (best_move(puzzle, position), aims[-1].disk)
        position = neighbours(position, puzzle.peg_names, puzzle.rule)[move]
    return way


def check(puzzle, start):
    way = follow(puzzle, start)
    assert len(way) == searched_from(start, puzzle.peg_names, puzzle.rule)[puzzle.goal]
    seen = [*(position for position, _ in way), puzzle.goal]
    for step, (position, aims) in enumerate(way):
        misplaced = [n for n, peg in enumerate(position, 1) if peg != puzzle.goal[n - 1]]
        assert aims[0].disk == misplaced[-1]
        # No disk is said to wait for others when its way is clear.
        smaller, ends = position[: aims[0].disk - 1], {position[aims[0].disk - 1], aims[0].to}
        assert (len(aims) > 1) == bool(ends & set(smaller))
        moved_at = []
        for aim in aims:
            index = aim.disk - 1
            when = next(n for n in range(step, len(seen)) if seen[n][index] != position[index])
            moved_at.append(when)
            assert seen[when][index] == aim.to
            # The smaller disks have been put on the spare peg, or with four pegs, on the two.
            spares = set(puzzle.peg_names) - {position[index], aim.to}
            assert set(seen[when - 1][:index]) <= spares
        assert moved_at == sorted(set(moved_at), reverse=True)


@st.composite
def scrambles(draw):
    disks = draw(st.integers(1, 7))
    position = st.text("ABC", min_size=disks, max_size=disks)
    return Puzzle(draw(position), draw(position))


@given(scrambles())
@example(Puzzle("BBBBBBA", "AAAAAAB"))
def test_the_coach_leads_to_the_goal_in_the_fewest_moves_and_every_aim_is_reached(puzzle):
    check(puzzle, puzzle.start)


def test_that_holds_between_all_positions_of_three_disks_and_some_move_the_largest_twice():
    puzzles = [Puzzle(start, goal) for start in positions(3) for goal in positions(3)]
    for each in puzzles:
        check(each, each.start)
    firsts = [(plan(each, each.start)[0], each.goal) for each in puzzles if each.start != each.goal]
    assert any(aim.to != goal[aim.disk - 1] for aim, goal in firsts)


@settings(max_examples=40)
@given(st.sampled_from(["fourpeg-5", "adjacent-4", "cyclic-4"]), st.data())
def test_it_holds_in_the_other_kinds(mode, data):
    puzzle = MODES[mode].puzzle
    disks = len(puzzle.start)
    check(puzzle, data.draw(st.text(puzzle.peg_names, min_size=disks, max_size=disks)))


def test_it_holds_from_every_position_on_four_pegs():
    for position in positions(4, "ABCD"):
        check(MODES["fourpeg-4"].puzzle, position)
