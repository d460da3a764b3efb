"""The bodies that the API takes and gives."""

from pydantic import BaseModel, ConfigDict

from game import models
from game.queries import leaderboards


class Player(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    name: str


class Me(BaseModel):
    player: Player | None

    @classmethod
    def of(cls, player: models.Player | None) -> "Me":
        return cls(player=Player.model_validate(player) if player else None)


class Rename(BaseModel):
    name: str | None = None


class NewRoom(BaseModel):
    mode: str
    solo: bool = False


class RoomCode(BaseModel):
    code: str


class Entry(BaseModel):
    rank: int
    player: Player
    moves: int
    optimal: int
    time_ms: int
    attempt: int

    @classmethod
    def of(cls, entry: leaderboards.Entry) -> "Entry":
        result = entry.result
        return cls(
            rank=entry.rank,
            player=Player.model_validate(result.player),
            moves=result.moves,
            optimal=result.optimal,
            time_ms=result.time_ms,
            attempt=result.attempt_id,
        )


class Leaderboard(BaseModel):
    entries: list[Entry]
    me: Entry | None
    page: int
    pages: int
    total: int
    resets_at: int | None
