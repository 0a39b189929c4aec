"""What Pencil answers. Fields have the names and meanings of those in the command line's JSON."""

from dataclasses import dataclass, field
from typing import Literal

Outcome = Literal["win", "loss", "draw", "chance", "unknown"]
Limit = Literal["time", "memory", "cancelled"]
Rules = dict[str, str | int | bool]


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far work has got. A match counts games as nodes, and a check counts steps."""

    nodes: int
    seconds: float
    memory: int


@dataclass(frozen=True, kw_only=True)
class Reply:
    """A move of the opponent, the answer to it, and the outcome for the player who answers."""

    move: str
    position: str
    reply: str | None
    outcome: Outcome
    numbered_move: str | None = None
    numbered_reply: str | None = None


@dataclass(frozen=True, kw_only=True)
class Result:
    """For the player to move. `proof` is the certificate's path, if a whole one was written."""

    outcome: Outcome
    best_move: str | None
    nimber: int | None
    win_probability: float | None
    possible_outcomes: list[Outcome]
    suggested_move: str | None
    strategy: list[Reply] = field(repr=False)
    basis: str
    reason: str
    unchecked: bool
    limit: Limit | None
    nodes: int
    seconds: float
    proof: str | None = None
    best_numbered_move: str | None = None
    drawable: bool = True
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class AnalysedMove:
    """The outcome is for the player who makes the move, and the nimber is that of `position`."""

    move: str
    position: str
    outcome: Outcome
    nimber: int | None
    win_probability: float | None
    numbered_move: str | None = None


@dataclass(frozen=True, kw_only=True)
class Analysis(Result):
    """A result, and one for each move."""

    moves: list[AnalysedMove]


@dataclass(frozen=True, kw_only=True)
class Check:
    """True if the certificate is valid. If not, it has an `error` or a `limit`, and no outcome."""

    valid: bool
    game: str
    position: str
    rules: Rules
    outcome: Outcome
    nimber: int | None
    win_probability: float | None
    error: str
    step: int
    line: int
    limit: Limit | None
    steps: int
    seconds: float
    svg: str = field(repr=False)
    description: str = ""
    warnings: list[str] = field(default_factory=list)
    drawable: bool = True
    reachable: bool = True
    best_move: str | None = None

    def __bool__(self) -> bool:
        return self.valid

    def _repr_svg_(self) -> str | None:
        return self.svg or None


@dataclass(frozen=True, kw_only=True)
class Tally:
    """A match's results. Lists are in the order of the players."""

    games: int
    wins: list[int]
    draws: int
    forfeits: list[int]
    first_seat_wins: int
    scores: list[float]
    score_intervals: list[tuple[float, float]]
    longest_move_seconds: list[float]
    limit: Limit | None
    seconds: float
