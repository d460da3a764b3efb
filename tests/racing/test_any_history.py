"""Drives a room through random histories. None may leave it stuck or its places inconsistent."""

import contextlib
import itertools
from collections import Counter
from copy import copy
from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from game.engine.distance import moves_remaining
from game.engine.rules import legal_moves
from game.racing import commands, game_night
from game.racing.handicap import Handicap
from game.racing.moves import Claim, Run, finish, judge, score
from game.racing.timeline import HOST_GRACE_MS, PUBLIC_WAIT_MS, next_deadline, settle
from tests.racing.stage import Stage, player

NAMES = ["ada", "ben", "cat", "dan"]
players = st.sampled_from(NAMES)
# More than a room of four can have pending.
MOST_DEADLINES = 12
# What the histories came across.
reached = set()


class AnyHistory(RuleBasedStateMachine):
    @initialize(
        guests=st.integers(0, 3), kind=st.sampled_from(["new", "racing", "racing", "public"])
    )
    def open_room(self, guests, kind):
        self.stage = Stage(*NAMES[: guests + 1])
        self.set_up()
        if kind == "racing":
            self.stage.running()
        if kind == "public":
            self.stage.room = replace(self.stage.room, host=None)
        # Whose room it is, by what people did: absence is not among those things.
        self.owner = self.stage.room.host
        self.ids = itertools.count(1)
        # By race id: winners, and attempts as they were when they closed.
        self.winners = {}
        self.closed = {}

    def set_up(self):
        pass

    def race_id(self):
        """Number a new race, as storing it would."""
        stage = self.stage
        if stage.race.id is None:
            stage.room = replace(stage.room, race=replace(stage.race, id=next(self.ids)))
        return stage.race.id

    def attempt(self, command, *args):
        with contextlib.suppress(commands.RefusedError):
            self.stage.do(command, *args)
            reached.add(command.__name__)

    @rule(who=players)
    def join(self, who):
        self.attempt(commands.join, player(who))

    @rule(who=players)
    def drop(self, who):
        race = self.stage.race
        self.stage.drop(who)
        assert self.stage.race == race, "An absence starts nothing, and ends nothing"

    @rule(
        who=players,
        command=st.sampled_from([commands.leave, commands.resign, commands.end_race]),
    )
    def give_up(self, who, command):
        self.attempt(command, who)

    @rule(who=players, command=st.sampled_from([commands.sit_out, commands.lock]), on=st.booleans())
    def switch(self, who, command, on):
        self.attempt(command, who, on)

    @rule(who=players)
    def remove_or_readmit(self, who):
        command = commands.remove if self.stage.room.has(who) else commands.readmit
        self.attempt(command, self.stage.room.in_charge, who)

    @rule(who=players)
    def hand_over(self, who):
        room = self.stage.room
        self.attempt(commands.hand_over, room.in_charge, who)
        if room.in_charge == self.owner and room.has(self.owner) and room.has(who):
            self.owner = who

    @precondition(lambda self: self.stage.room.public)
    @rule(who=players)
    def queue(self, who):
        self.attempt(commands.queue, player(who), self.stage.now)

    @precondition(lambda self: not self.stage.room.public)
    @rule(ms=st.sampled_from([2_000, 30_000, 3_600_000]), comes_back=st.booleans())
    def the_host_switches_apps(self, ms, comes_back):
        self.stage.drop(self.owner)
        self.stage.wait(ms)
        if comes_back:
            if self.stage.room.stand_in:
                reached.add("a host's return")
            self.join(self.owner)

    @rule()
    def start(self):
        self.attempt(commands.start, self.stage.room.in_charge, self.stage.now)

    @rule(who=players)
    def withdraw_vote(self, who):
        self.attempt(commands.withdraw_vote, who)

    @rule(voters=st.lists(players, min_size=1, max_size=4))
    def vote(self, voters):
        for who in voters:
            self.attempt(commands.vote_for_rematch, who)

    @rule(who=players, count=st.sampled_from([1, 7, 7]), lag=st.sampled_from([0, 150, 5_000]))
    def play(self, who, count, lag):
        for _ in range(count):
            if self.stage.race and who in self.stage.race.attempts:
                self.make_best_move(who, lag)

    def make_best_move(self, who, lag):
        stage, race = self.stage, self.stage.race
        attempt = race.attempts[who]
        puzzle = race.puzzle_at(attempt.board.position)
        options = legal_moves(puzzle, attempt.board.position)
        move, _ = min(options, key=lambda option: moves_remaining(puzzle, option[1]))
        run = Run(1, puzzle, attempt.board, who in race.playing, race.starts_at, race.ends_at)
        t = max(0, stage.now - race.starts_at - lag)
        advance = judge(run, [Claim(1, run.board.seq + 1, move, t, None, stage.now)], {}).advance
        assert bool(advance) == (race.phase == "running" and who in race.playing)
        if advance and advance.solved_at:
            self.attempt(
                finish, who, advance.board, score(advance.board, stage.now, 15, race.outage)
            )
        elif advance:
            moved = race.with_attempt(replace(attempt, board=advance.board))
            stage.room = replace(stage.room, race=moved)

    @rule(ms=st.sampled_from([1, 100, 3_000, 20_000, 200_000]))
    def let_time_pass(self, ms):
        self.stage.wait(ms)

    @rule(early=st.sampled_from([0, 1]))
    def reach_the_next_deadline(self, early):
        if deadline := next_deadline(self.stage.room):
            self.stage.wait_until(deadline - early)

    @rule(ms=st.sampled_from([500, 600_000]))
    def restart_the_server(self, ms):
        playing = self.stage.race and self.stage.race.playing
        self.stage.survive_outage(ms)
        assert (self.stage.race and self.stage.race.playing) == playing

    @invariant()
    def the_next_deadline_is_exactly_the_next_change(self):
        room, now = self.stage.room, self.stage.now
        assert settle(room, now) == room
        deadline = next_deadline(room)
        if deadline is None:
            assert settle(room, now + 10**9) == room
        else:
            assert deadline > now
            assert settle(room, deadline - 1) == room != settle(room, deadline)

    def at_rest(self):
        """A copy of the stage, once nobody has done anything for as long as that matters."""
        future = copy(self.stage)
        for _ in range(MOST_DEADLINES):
            future.wait_until(next_deadline(future.room) or future.now)
        assert next_deadline(future.room) is None
        assert not future.room.under_way
        return future

    @invariant()
    def the_room_is_its_hosts_until_they_leave_or_hand_it_over(self):
        room = self.stage.room
        if not room.has(self.owner):
            self.owner = room.host
        assert room.host == self.owner
        if room.stand_in:
            reached.add("a stand-in")
        assert room.in_charge == self.owner or not room.members[self.owner].connected

    @invariant()
    def whoever_is_left_alone_can_race_with_nobodys_help(self):
        room = self.stage.room
        for who in (each.player.id for each in room.present if each.connected and room.host):
            future = copy(self.stage)
            for other in (name for name in NAMES if name != who):
                future.drop(other)
            future.wait(HOST_GRACE_MS)
            if future.room.under_way:
                future.do(commands.end_race, who)
            future.do(commands.sit_out, who, False)
            if not future.room.under_way:
                future.do(commands.start, who, future.now)
            assert who in future.race.playing

    @invariant()
    def everyone_can_race_with_the_help_of_one_who_is_there(self):
        """A host who is connected decides when guests race here; the page offers them another."""
        rested = self.at_rest()
        for who in NAMES:
            future = copy(rested)
            if future.room.public:
                for each in who, "stranger":
                    future.do(commands.queue, player(each), future.now)
                    future.join(each)
                future.wait(PUBLIC_WAIT_MS)
                assert who in future.race.playing
            elif self.gets_a_seat(future, who):
                future.do(commands.sit_out, who, False)
                future.wait(HOST_GRACE_MS)
                assert future.room.members[future.room.in_charge].connected
                if not future.room.under_way:
                    future.start()
                assert who in future.race.playing

    @staticmethod
    def gets_a_seat(future, who):
        """Those who are kept out need whoever is in charge, if anyone is there, to let them in."""
        try:
            future.join(who)
        except commands.RefusedError as refusal:
            if not any(member.connected for member in future.room.present):
                return False
            cure = (commands.readmit, who) if refusal.code == "removed" else (commands.lock, False)
            future.do(cure[0], future.room.in_charge, cure[1])
            future.join(who)
        return True

    @invariant()
    def a_race_is_finished_exactly_when_nobody_is_playing(self):
        if race := self.stage.race:
            assert (race.phase == "finished") == (not race.playing)
            assert all(self.stage.room.has(who) for who in race.playing)

    @invariant()
    def places_run_from_one_in_order_of_time(self):
        if race := self.stage.race:
            solved = {who for who, each in race.attempts.items() if each.status == "solved"}
            assert set(race.places) == solved
            assert sorted(race.places.values()) == list(range(1, len(solved) + 1))
            results = [race.attempts[who].result for who in sorted(solved, key=race.places.get)]
            order = [(result.time_ms, result.finished_at) for result in results]
            assert order == sorted(order)

    @invariant()
    def closed_attempts_never_change(self):
        race = self.stage.race
        for who, attempt in race.attempts.items() if race else ():
            if attempt.status != "playing":
                self.closed.setdefault((self.race_id(), who), attempt)
            assert self.closed.get((self.race_id(), who), attempt) == attempt

    @invariant()
    def wins_are_the_races_won(self):
        race = self.stage.race
        if race and race.phase == "finished" and len(race.attempts) > 1 and race.places:
            self.winners[self.race_id()] = min(race.places, key=race.places.get)
        assert Counter(self.stage.wins()) == Counter(self.winners.values())


class AnyGameNight(AnyHistory):
    def set_up(self):
        self.stage.do(game_night.begin_series, NAMES[0], 3)
        self.stage.do(game_night.set_handicap, NAMES[0], Handicap.AUTO)
        self.stage.do(game_night.set_rotation, NAMES[0], True)
        # Each race's points, by its id.
        self.counted = {}

    @rule(who=players, disks=st.integers(2, 5))
    def choose_a_size(self, who, disks):
        self.attempt(game_night.set_disks, who, disks)

    @rule(races=st.lists(st.lists(players, unique=True), min_size=2, max_size=4))
    def run_races(self, races):
        for finishers in races:
            self.run_a_race(finishers)
            # They keep count, so they must see every race.
            self.wins_are_the_races_won()
            self.a_series_counts_each_race_once()

    def run_a_race(self, finishers):
        self.start()
        if not self.stage.room.under_way:
            return
        self.stage.wait_until(max(self.stage.now, self.stage.race.starts_at))
        for who in finishers:
            if who in self.stage.race.playing:
                self.stage.finish(who, t=1_000 * (1 + NAMES.index(who)) ** 2)
        for who in self.stage.race.playing:
            self.stage.do(commands.resign, who)

    @invariant()
    def a_series_counts_each_race_once(self):
        room, race = self.stage.room, self.stage.race
        if room.public:
            return
        if race and race.phase == "finished" and race.counts:
            self.counted[self.race_id()] = race.points
        assert room.series.played % 3 == len(self.counted) % 3
        latest = list(self.counted.values())[len(self.counted) - room.series.played :]
        for who, member in room.members.items():
            assert sum(member.points) == sum(each.get(who, 0) for each in latest)
        if len(self.counted) > 3 and any(self.counted.values()):
            reached.add("a second series")
        if race and race.other_puzzles:
            reached.add("unequal sizes")


def test_any_game_night():
    run_state_machine_as_test(
        AnyGameNight, settings=settings(max_examples=40, stateful_step_count=30)
    )
    assert reached >= {"set_disks", "a second series", "unequal sizes"}


def test_any_history():
    reached.clear()
    run_state_machine_as_test(
        AnyHistory, settings=settings(max_examples=100, stateful_step_count=40)
    )
    # A property holds too easily where nothing happens.
    commands_obeyed = {
        "finish",
        "hand_over",
        "queue",
        "readmit",
        "vote_for_rematch",
        "withdraw_vote",
    }
    assert reached >= {*commands_obeyed, "a stand-in", "a host's return"}
