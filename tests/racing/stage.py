"""A room and a clock, driven the way the store drives them."""

from dataclasses import replace

import pytest

from game.engine.modes import MODES
from game.racing import commands, timeline
from game.racing.attempt import Board, Player
from game.racing.moves import finish, score
from game.racing.room import Member, Room


def player(player_id):
    return Player(player_id, player_id.title())


def step(room, command, now):
    return timeline.settle(command(timeline.settle(room, now)), now)


class Stage:
    def __init__(self, host, *guests, solo=False):
        self.now = 1_000_000
        members = {host: Member(player(host))}
        self.room = Room("BCDFG", MODES["classic-3"], solo, host, members)
        for guest in guests:
            self.join(guest)

    @property
    def race(self):
        return self.room.race

    def do(self, command, *args):
        self.room = step(self.room, lambda room: command(room, *args), self.now)

    def refusal(self, command, *args):
        with pytest.raises(commands.RefusedError) as refused:
            self.do(command, *args)
        return refused.value.code

    def wait(self, ms):
        self.wait_until(self.now + ms)

    def wait_until(self, instant):
        self.now = instant
        self.room = timeline.settle(self.room, self.now)

    def join(self, player_id):
        self.do(commands.join, player(player_id))

    def drop(self, player_id):
        self.do(commands.drop, player_id, self.now)

    def vote(self, *player_ids):
        for player_id in player_ids:
            self.do(commands.vote_for_rematch, player_id)

    def start(self):
        self.do(commands.start, self.room.in_charge, self.now)
        return self

    def running(self):
        self.start().wait_until(self.race.starts_at)
        return self

    def finished(self):
        self.running().do(commands.end_race, self.room.host)
        return self

    def move(self, player_id):
        attempt = self.race.attempts[player_id]
        moved = replace(attempt, board=replace(attempt.board, position="CAA", seq=1))
        self.room = replace(self.room, race=self.race.with_attempt(moved))

    def finish(self, player_id, t=None):
        t = self.now - self.race.starts_at if t is None else t
        puzzle = self.race.puzzle_at(self.race.attempts[player_id].board.position)
        board = Board(puzzle.goal, 7, t, self.race.starts_at)
        self.do(finish, player_id, board, score(board, self.now, 15, self.race.outage))

    def raced(self, **seconds):
        """A whole race with these times. The other people give up."""
        self.running()
        for who in sorted(seconds, key=seconds.get):
            self.wait_until(self.race.starts_at + 1_000 * seconds[who])
            self.finish(who)
        for who in self.race.playing:
            self.do(commands.resign, who)

    def survive_outage(self, ms):
        since, self.now = self.now, self.now + ms
        self.room = timeline.survive_outage(self.room, list(self.room.members), since, self.now)
        self.wait(0)

    def status(self, player_id):
        return self.race.attempts[player_id].status

    def wins(self):
        return {key: member.wins for key, member in self.room.members.items()}
