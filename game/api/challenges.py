"""A club's challenges, as JSON and as a spreadsheet."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import slugify
from ninja import Router, Status
from pydantic import BaseModel

from game import clock
from game.api.clubs import as_players, changer
from game.api.schemas import Entry, PageNumber, Player
from game.api.spreadsheets import Cell, as_text, csv_download, in_utc
from game.engine.modes import MODES, mode_named
from game.rate_limits import Rate
from game.room_codes import read_code
from game.store import challenges
from game.store.club_owners import owned_club
from game.store.clubs import by_name, club_of_member, club_of_owner, tags_of
from game.store.leaderboards import PAGE_SIZE, page_count
from game.web.identity import current_player_id
from game.web.invites import invite_origin

COLUMNS = ["name", "tag", "status", "rank", "moves", "optimal", "seconds", "finished_utc", "review"]

router = Router(tags=["Clubs"])


class NewChallenge(BaseModel):
    mode: str
    ends_at: int


class ChallengeId(BaseModel):
    id: int


class Challenge(ChallengeId):
    mode: str
    starts_at: int
    ends_at: int


class ListedChallenge(Challenge):
    done: int


class Challenges(BaseModel):
    challenges: list[ListedChallenge]
    page: int
    pages: int
    total: int


class Outcome(Challenge):
    entries: list[Entry]
    missing: list[Player]


@router.post("/clubs/{code}/challenges", response={201: ChallengeId}, summary="Set a challenge")
def post_challenge(request: HttpRequest, code: str, body: NewChallenge) -> Status[ChallengeId]:
    """It runs from now until `ends_at`, in milliseconds since the Unix epoch."""
    with owned_club(read_code(code), changer(request)) as club:
        challenge = challenges.set_challenge(club, mode_named(body.mode), body.ends_at)
    return Status(201, ChallengeId(id=challenge.id))


@router.get("/clubs/{code}/challenges", response=Challenges, summary="List a club's challenges")
def get_challenges(request: HttpRequest, code: str, page: PageNumber = 1) -> Challenges:
    """The open ones, soonest deadline first, and then the rest, latest first."""
    player_id = current_player_id(request)
    club = club_of_member(read_code(code), player_id)
    found = challenges.read_challenges(club, player_id, clock.now_ms(), page, PAGE_SIZE)
    done = challenges.count_done(club, found)
    listed = [ListedChallenge(**each._asdict(), done=done[each.id]) for each in found]
    total = club.challenges.count()
    return Challenges(challenges=listed, page=page, pages=page_count(total, PAGE_SIZE), total=total)


@router.get(
    "/clubs/{code}/challenges/{int:challenge}", response=Outcome, summary="Read a challenge"
)
def get_challenge(request: HttpRequest, code: str, challenge: int) -> Outcome:
    """Each member's best ranked run in its time, by fewest moves, then time."""
    club = club_of_member(read_code(code), current_player_id(request))
    found = challenges.read_outcome(club, challenge)
    players = as_players(club.members)
    return Outcome(
        **Challenge.model_validate(found.challenge, from_attributes=True).model_dump(),
        entries=[
            Entry(
                rank=rank,
                player=players[run.player_id],
                moves=run.moves,
                optimal=run.optimal,
                time_ms=run.time_ms,
                attempt=run.attempt_id,
            )
            for rank, run in enumerate(found.runs, 1)
            # Someone can have left between the two reads.
            if run.player_id in players
        ],
        missing=[players[each.id] for each in found.missing if each.id in players],
    )


@router.get("/clubs/{code}/challenges/{int:challenge}/csv", summary="Download a challenge")
def get_challenge_csv(request: HttpRequest, code: str, challenge: int) -> HttpResponse:
    """A row for each member, by name, for the owner only."""
    club = club_of_owner(read_code(code), current_player_id(request))
    Rate.DOWNLOADS.spend(club.owner_id)
    found = challenges.read_outcome(club, challenge)
    filename = (
        slugify(f"{club.name} {found.challenge.mode} {challenge}", allow_unicode=True) + ".csv"
    )
    return csv_download(filename, COLUMNS, _rows(found, invite_origin(request)))


@router.delete(
    "/clubs/{code}/challenges/{int:challenge}", response={204: None}, summary="Delete a challenge"
)
def delete_challenge(request: HttpRequest, code: str, challenge: int) -> Status[None]:
    with owned_club(read_code(code), changer(request)) as club:
        challenges.find_challenge(club, challenge).delete()
    return Status(204, None)


def _rows(found: challenges.Outcome, origin: str) -> Iterator[list[Cell]]:
    ranked = {run.player_id: (rank, run) for rank, run in enumerate(found.runs, 1)}
    tags, optimal = tags_of(found.fellows), MODES[found.challenge.mode].optimal
    for fellow in by_name(found.fellows.values()):
        who = as_text(fellow.name), f"#{tags[fellow.id]}" if fellow.id in tags else None
        if fellow.id not in ranked:
            yield [*who, "missing", None, None, optimal, None, None, None]
            continue
        rank, run = ranked[fellow.id]
        yield [
            *(*who, "done", rank, run.moves, run.optimal, run.time_ms / 1000),
            *(in_utc(run.finished_at), origin + reverse("review", args=[run.attempt_id])),
        ]
