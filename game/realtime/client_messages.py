"""What a client may send."""

from datetime import date
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from game.engine.modes import mode_named
from game.racing.commands import RefusedError
from game.racing.game_night import Emoji
from game.racing.handicap import Handicap
from game.racing.opponents import LEVELS
from game.racing.series import LENGTHS
from game.racing.training import LESSONS

MAX_MESSAGE_LENGTH = 4_096
INT32_MAX = 2**31 - 1
# The largest whole number that JavaScript holds exactly.
SAFE_INTEGER_MAX = 2**53 - 1

AttemptId = Annotated[int, Field(ge=0, le=SAFE_INTEGER_MAX)]
ModeKey = Annotated[str, AfterValidator(lambda key: mode_named(key).key)]


def _series_length(races: int) -> int:
    # Not a Literal, which would take `true` for 1.
    if races not in LENGTHS:
        raise ValueError(f"a series has one of these lengths: {LENGTHS}")
    return races


def _lesson_key(key: str) -> str:
    if key not in LESSONS:
        raise ValueError(f"the steps are {', '.join(LESSONS)}")
    return key


class Message(BaseModel, strict=True):
    pass


class MakeMove(Message):
    type: Literal["move"]
    attempt: AttemptId
    seq: int = Field(ge=1, le=INT32_MAX)
    move: str = Field(pattern="^[A-Z]{2}$")
    t: int = Field(ge=0, le=INT32_MAX)
    before: str | None = Field(None, max_length=64)


class Ping(Message):
    type: Literal["ping"]
    sent: int = Field(0, ge=0, le=SAFE_INTEGER_MAX)


class Retry(Message):
    attempt: AttemptId
    seq: int = Field(0, ge=0, le=INT32_MAX)


class PastDaily(Message):
    day: date


class TrainingStep(Message):
    step: Annotated[str, AfterValidator(_lesson_key)]


class Start(Message):
    type: Literal["start"]
    mode: ModeKey | None = None
    key: str = Field("", pattern="^[A-Za-z0-9_-]{0,64}$")
    retry: Retry | PastDaily | TrainingStep | None = None


class TakeHint(Message):
    type: Literal["hint"]
    attempt: AttemptId


class AddComputer(Message):
    type: Literal["add_computer"]
    level: int = Field(ge=min(LEVELS), le=max(LEVELS))


class SetCasual(Message):
    type: Literal["casual"]
    casual: bool = True


class Plain(Message):
    type: Literal["join", "sync", "resign", "leave", "end"]


class SetMode(Message):
    type: Literal["mode"]
    mode: ModeKey


class SitOut(Message):
    type: Literal["sit_out"]
    sitting_out: bool = True


class Lock(Message):
    type: Literal["lock"]
    locked: bool = True


class GenerateNames(Message):
    type: Literal["generated_names"]
    generated_names: bool = True


class Vote(Message):
    type: Literal["ready"]
    ready: bool = True


class AboutPlayer(Message):
    type: Literal["remove", "readmit", "host"]
    player_id: str


class BeginSeries(Message):
    type: Literal["series"]
    races: Annotated[int, AfterValidator(_series_length)]


class SetHandicap(Message):
    type: Literal["handicap"]
    handicap: Handicap


class SetDisks(Message):
    type: Literal["disks"]
    disks: int
    player_id: str | None = None


class Rotate(Message):
    type: Literal["rotate"]
    rotate: bool = True


class Hold(Message):
    type: Literal["hold"]
    held: bool = True


class React(Message):
    type: Literal["react"]
    emoji: Emoji


Setting = BeginSeries | SetHandicap | SetDisks | Rotate | Hold | GenerateNames
RoomCommand = Start | Plain | SetMode | SitOut | Lock | Vote | AboutPlayer | SetCasual | Setting
Command = RoomCommand | TakeHint | AddComputer | React
ClientMessage = MakeMove | Ping | Command
_reader: TypeAdapter[ClientMessage] = TypeAdapter(
    Annotated[ClientMessage, Field(discriminator="type")]
)


def read_message(text: str | None) -> ClientMessage:
    """Parse a text frame; None stands for a binary one."""
    if text is None:
        raise RefusedError("malformed", "Send JSON in text frames, not binary ones.")
    if len(text) > MAX_MESSAGE_LENGTH:
        message = f"A message can have up to {MAX_MESSAGE_LENGTH} characters."
        raise RefusedError("too_large", message)
    try:
        return _reader.validate_json(text)
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
    if fault["type"] == "union_tag_invalid":
        raise RefusedError("unknown_type", "The server knows no message of that type.")
    field = ".".join(str(part) for part in fault["loc"]) or "message"
    raise RefusedError("malformed", f"{field}: {fault['msg']}")
