import pytest

from game.racing.moves import MAX_MOVES
from tests.support.client import gather, start_race, start_solo
from tests.support.records import stored_moves
from tests.support.towers import solution
from tests.support.waiting import until


@pytest.mark.parametrize(
    ("seq", "move", "fields", "code"),
    [
        (2, "AC", {}, "larger_on_smaller"),
        (2, "BA", {}, "empty_peg"),
        (2, "AA", {}, "same_peg"),
        (2, "AD", {}, "not_allowed"),
        (3, "AB", {}, "out_of_order"),
        (1, "AB", {}, "out_of_order"),
        (2, "AB", {"before": "BAA"}, "out_of_order"),
        (2, "AB", {"attempt": 2**53 - 1}, "not_yours"),
    ],
)
def test_a_refused_move_changes_nothing(server, seq, move, fields, code):
    socket = start_solo(server.player())
    socket.play(["AC"])
    socket.move(seq, move, **fields)
    assert socket.expect("reject", seq=seq)["code"] == code
    assert stored_moves(server, socket.attempt["id"]) == ["AC"]
    socket.play(["AB"], first_seq=2)


def test_a_finish_cannot_be_claimed(server):
    socket = start_solo(server.player())
    socket.send("finish", moves=7, time_ms=1000)
    socket.expect("error", code="unknown_type")
    socket.move(7, "AC", before="ACC")
    socket.expect("reject", code="out_of_order")
    socket.move(1, "AC", position="CCC", status="solved")
    socket.expect("ack", seq=1)
    socket.fresh_state()
    assert (socket.attempt["position"], socket.attempt["result"]) == ("CAA", None)


def test_nobody_else_can_move_a_players_disks(server):
    ada, ben = players = server.player(), server.player()
    mine, rival = start_race(players)
    code, attempt = mine.state["code"], mine.attempt["id"]
    elsewhere, own_watcher = ada.join(ben.new_room()), ada.join(code, "?watch=1")
    for socket in rival, server.visitor().join(code), elsewhere, own_watcher:
        socket.send("move", attempt=attempt, seq=1, move="AC", t=1)
        socket.expect("reject", attempt=attempt, code="not_yours")
    assert stored_moves(server, attempt) == []


def test_a_move_before_the_start_is_refused(server):
    socket = start_solo(server.player())
    server.sql(
        "UPDATE game_race SET starts_at = starts_at + 600000 WHERE id = ?",
        socket.state["race"]["id"],
    )
    server.sql("UPDATE game_room SET version = version + 1 WHERE code = ?", socket.state["code"])
    socket.state_where(lambda state: state["race"]["starts_at"] > state["now"])
    socket.move(1, "AC")
    socket.expect("reject", code="not_running")


def test_a_move_after_resigning_is_refused(server):
    socket = start_solo(server.player())
    socket.play(["AC"])
    socket.send("resign")
    socket.move(2, "AB")
    socket.expect("reject", code="not_running")
    assert stored_moves(server, socket.attempt["id"]) == ["AC"]


def test_resending_a_whole_run_changes_nothing(server):
    player = server.player()
    first = start_solo(player)
    result = first.solve()
    second = player.join(first.state["code"])
    second.play(solution(3), ms_per_move=100)
    second.fresh_state()
    assert second.attempt["result"] == result
    assert stored_moves(server, first.attempt["id"]) == solution(3)


def test_two_sockets_moving_at_once_make_one_history(server):
    player = server.player()
    left = start_solo(player)
    right = player.join(left.state["code"])
    smallest_on = "A"
    for seq in range(1, 21):
        moves = [smallest_on + peg for peg in "ABC" if peg != smallest_on]
        left.move(seq, moves[0])
        right.move(seq, moves[1])
        answers = [socket.answer_to(seq)["type"] for socket in (left, right)]
        assert sorted(answers) == ["ack", "reject"]
        taken = moves[answers.index("ack")]
        assert stored_moves(server, left.attempt["id"])[seq - 1 :] == [taken]
        smallest_on = taken[1]


def test_a_finish_sent_on_two_sockets_at_once_earns_one_result(server):
    player = server.player()
    left = start_solo(player)
    right = player.join(left.state["code"])
    left.play(solution(3)[:6])
    for socket in left, right:
        socket.move(7, "AC")
    assert [socket.answer_to(7)["type"] for socket in (left, right)] == ["ack", "ack"]
    assert server.sql("SELECT moves FROM game_result WHERE player_id = ?", player.id) == [(7,)]


def test_a_finish_at_the_moment_the_host_ends_the_race_is_all_or_nothing(server):
    host, guest = start_race([server.player(), server.player()])
    guest.play(solution(3)[:6])
    guest.move(7, "AC")
    host.send("end")
    taken = guest.answer_to(7)["type"] == "ack"
    guest.phase("finished")
    outcome = guest.attempt["status"], len(stored_moves(server, guest.attempt["id"]))
    assert outcome == (("solved", 7) if taken else ("timed_out", 6))


def test_an_attempt_takes_no_move_past_the_limit(server):
    socket = start_solo(server.player())
    server.sql("UPDATE game_attempt SET seq = ? WHERE id = ?", MAX_MOVES - 1, socket.attempt["id"])
    socket.play(["AC"], first_seq=MAX_MOVES)
    socket.move(MAX_MOVES + 1, "AB")
    socket.expect("reject", code="too_many_moves")


def test_a_client_that_lies_about_its_time_is_timed_by_the_server(server):
    (socket,) = gather([server.player()])
    socket.send("start")
    socket.phase("running")
    attempt = socket.attempt["id"]
    starts_at = socket.state["race"]["starts_at"]
    until(lambda: socket.fresh_state()["now"] > starts_at + 400)
    result = socket.solve(ms_per_move=1)
    [(elapsed,)] = server.sql(
        "SELECT finished_at - began_at FROM game_result WHERE attempt_id = ?", attempt
    )
    assert (result["time_ms"], result["timed_on_arrival"]) == (elapsed - 300, True)


def test_an_honest_run_delivered_in_one_burst_is_ranked(server):
    result = start_solo(server.player()).solve(ms_per_move=10_000)
    assert (result["time_ms"], result["ranked"]) == (70_000, True)


def test_an_inhuman_run_finishes_unranked_and_says_why(own_server):
    player = own_server(HANOI_MAX_MOVES_PER_SECOND="0.1").player()
    result = start_solo(player).solve()
    assert (result["place"], result["ranked"], result["unranked_reason"]) == (1, False, "too_fast")
    assert player.leaderboard()["entries"] == []


def test_a_sockets_own_move_comes_back_in_its_ack_and_reaches_its_other_tab_as_progress(server):
    player = server.player()
    socket = start_solo(player)
    other_tab = player.join(socket.state["code"])
    socket.move(1, "AC")
    board = {"seq": 1, "position": "CAA", "remaining": 6}
    assert board.items() <= socket.expect("ack").items()
    assert board.items() <= other_tab.expect("progress")["attempts"][0].items()
    socket.fresh_state()
    assert "progress" not in [each["type"] for each in socket.heard]
