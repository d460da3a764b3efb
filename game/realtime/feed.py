"""One room's news for the sockets in this process. It is only ever told committed facts."""

from collections.abc import Callable
from dataclasses import dataclass

from game import clock
from game.racing.attempt import Board, Status
from game.racing.moves import Run
from game.racing.room import Room
from game.realtime import frames
from game.realtime.opponent_boards import OpponentBoards
from game.realtime.outbox import Outbox
from game.realtime.throttle import Throttle

# Updates are merged for longer as a room grows: 100 finishes must not send 100 states to 100.
PROGRESS_GAP_PER_SOCKET_S = 0.002
MAX_PROGRESS_GAP_S = 0.05
STATE_GAP_PER_SOCKET_S = 0.002
MAX_STATE_GAP_S = 0.25


@dataclass(eq=False, slots=True)
class Listener:
    outbox: Outbox
    # Set once the socket's player has a seat.
    player_id: str | None = None
    # The last state sent; None until the socket is greeted.
    version: int | None = None


class Feed:
    def __init__(self, share: Callable[[int, Board], None]) -> None:
        self._share = share
        self.listeners: set[Listener] = set()
        self.room: Room | None = None
        # The newest board of each attempt in the room's race.
        self._boards: dict[int, Board] = {}
        # Boards not yet sent, each with the socket here that played its last move, if any.
        self._unsent: dict[int, Listener | None] = {}
        self._states = Throttle(self._send_state)
        self._progress = Throttle(self._send_progress)
        self.opponents = OpponentBoards(self.learn_board)

    def is_behind(self, version: int, moves: int) -> bool:
        boards = self._boards.items()
        known_moves = sum(board.seq for key, board in boards if key not in self.opponents.playing)
        return not self.room or (self.room.version, known_moves) < (version, moves)

    def show_room(self, room: Room) -> None:
        if self.room and room.version < self.room.version:
            return
        self.room = room
        attempts = room.race.attempts.values() if room.race else ()
        stored = {each.id: each.board for each in attempts if each.id}
        self._boards = {key: self._boards.get(key, board) for key, board in stored.items()}
        for attempt_id, board in stored.items():
            self.learn_board(attempt_id, board)
        self.opponents.follow(room.race)
        self._request_state()

    def show_board(self, attempt_id: int, board: Board, played_on: Listener) -> None:
        """Show a board that this process committed, here and on every other process."""
        self._share(attempt_id, board)
        self.learn_board(attempt_id, board, played_on)

    def learn_board(self, attempt_id: int, board: Board, played_on: Listener | None = None) -> None:
        known = self._boards.get(attempt_id)
        if not known or board.seq <= known.seq:
            return
        self._boards[attempt_id] = board
        self._unsent[attempt_id] = played_on
        gap_s = min(MAX_PROGRESS_GAP_S, PROGRESS_GAP_PER_SOCKET_S * len(self.listeners))
        self._progress.request(gap_s)

    def run_of(self, player_id: str | None, attempt_id: int) -> Run | None:
        """This player's attempt as last heard of, so that a first move needs no read."""
        race = self.room and self.room.race
        attempt = race and race.attempts.get(player_id or "")
        if not race or not attempt or attempt.id != attempt_id:
            return None
        playing = attempt.status is Status.PLAYING
        board = self._boards[attempt_id]
        return Run(attempt_id, race.puzzle, board, playing, race.starts_at, race.ends_at)

    def ack(self, attempt_id: int, seq: int) -> str:
        """With the board, if that is where the attempt stands."""
        board, race = self._boards.get(attempt_id), self.room and self.room.race
        if race and board and board.seq == seq:
            return frames.ack_with_board(race, attempt_id, board)
        return frames.encode("ack", attempt=attempt_id, seq=seq)

    def greet(self, listener: Listener) -> None:
        """Send one socket the state at once."""
        self._send_state_to([listener])

    def repeat_state(self, listener: Listener) -> None:
        if listener.version is not None:
            listener.version = -1
            self._request_state()

    def _request_state(self) -> None:
        self._states.request(min(MAX_STATE_GAP_S, STATE_GAP_PER_SOCKET_S * len(self.listeners)))

    def _send_state(self) -> None:
        assert self.room
        version = self.room.version
        self._send_state_to(
            [each for each in self.listeners if each.version not in (None, version)]
        )

    def _send_state_to(self, listeners: list[Listener]) -> None:
        if not listeners:
            return
        assert self.room
        frame = frames.state(self.room, self._boards, clock.now_ms())
        for listener in listeners:
            you = listener.player_id if self.room.has(listener.player_id) else None
            listener.version = self.room.version
            listener.outbox.send(frames.addressed(frame, you))

    def _send_progress(self) -> None:
        boards = {key: self._boards[key] for key in self._unsent if key in self._boards}
        sources = set(self._unsent.values())
        self._unsent.clear()
        if not boards or not self.room or not self.room.race:
            return
        frame = frames.progress(self.room.race, boards)
        for listener in self.listeners:
            # A socket's ack has told it of its own move, and frames are what a move costs.
            if listener.version is not None and sources != {listener}:
                listener.outbox.send(frame)
