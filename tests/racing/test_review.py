from game.engine.puzzle import Puzzle, tower
from game.racing.review import Pause, Split, review
from tests.support.towers import solution


def timed(moves):
    return tuple((move, 100 * seq) for seq, move in enumerate(moves, 1))


def test_each_move_is_graded_by_distance():
    graded = review(tower(2), timed(["AC", "CB", "BA", "AB", "AC", "BC"]))
    assert [(each.grade, each.remaining) for each in graded.moves] == [
        ("no_closer", 3),
        ("closer", 2),
        ("further", 3),
        ("closer", 2),
        ("closer", 1),
        ("closer", 0),
    ]
    assert graded.first_mistake == 1


def test_either_of_two_shortest_paths_is_flawless():
    for moves in (["BC", "AB", "CA"], ["AC", "BA", "CB"]):
        graded = review(Puzzle("BA", "AB"), timed(moves))
        assert (graded.first_mistake, graded.moves[-1].remaining) == (None, 0)


def test_the_longest_pause_is_the_wait_before_a_move():
    script = (("AB", 300), ("AC", 2_000), ("BC", 2_100))
    assert review(tower(2), script).longest_pause == Pause(seq=2, time_ms=1_700)


def test_a_split_ends_when_its_disk_is_home_for_good():
    moves = solution(4)
    # The largest disk is taken off its goal and put back.
    moves[8:8] = ["CA", "AC"]
    assert review(tower(4), timed(moves)).splits == [
        Split(disk=4, seq=10, moves=10, wasted=2, time_ms=1_000),
        Split(disk=3, seq=14, moves=4, wasted=0, time_ms=400),
        Split(disk=1, seq=17, moves=3, wasted=0, time_ms=300),
    ]


def test_an_unfinished_run_has_only_the_splits_it_reached():
    assert [each.disk for each in review(tower(4), timed(solution(4)[:9])).splits] == [4]
    assert review(tower(4), ()).longest_pause is None
