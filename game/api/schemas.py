"""The bodies that the API takes and gives."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from game import models
from game.racing.attempt import PlayerKind
from game.racing.opponents import LEVELS
from game.store import leaderboards

PageNumber = Annotated[int, Field(ge=1, le=leaderboards.MAX_PAGE)]


class Player(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    name: str
    kind: PlayerKind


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
    computer: int | None = Field(None, ge=min(LEVELS), le=max(LEVELS))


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
    def of(
        cls, entry: leaderboards.Entry[models.Result], known_as: Player | None = None
    ) -> "Entry":
        result = entry.row
        return cls(
            rank=entry.rank,
            player=known_as or Player.model_validate(result.player),
            moves=result.moves,
            optimal=result.optimal,
            time_ms=result.time_ms,
            attempt=result.attempt_id,
        )


class BoardChoice(BaseModel):
    """The query of a leaderboard, public or a club's."""

    period: leaderboards.Period = leaderboards.Period.ALL
    order: leaderboards.Order = leaderboards.Order.MOVES
    page: PageNumber = 1
    registered: bool = False
    day: str | None = Field(None, description="For the mode `daily`: a UTC day, as YYYY-MM-DD.")


class Leaderboard(BaseModel):
    entries: list[Entry]
    me: Entry | None
    page: int
    pages: int
    total: int
    resets_at: int | None
    # Whether the caller is kept off it.
    barred: bool


class RatingEntry(BaseModel):
    rank: int
    player: Player
    rating: int
    races: int
    provisional: bool

    @classmethod
    def of(cls, entry: leaderboards.Entry[models.Rating]) -> "RatingEntry":
        return cls(
            rank=entry.rank,
            player=Player.model_validate(entry.row.player),
            rating=entry.row.points,
            races=entry.row.races,
            provisional=entry.row.provisional,
        )


class Ratings(BaseModel):
    entries: list[RatingEntry]
    me: RatingEntry | None
    page: int
    pages: int
    total: int


def paged(page: leaderboards.Page[Any], shown: Callable[[Any], object]) -> dict[str, Any]:
    rows = {"entries": [shown(each) for each in page.entries], "me": page.me and shown(page.me)}
    return {**rows, "page": page.number, "pages": page.pages, "total": page.total}
