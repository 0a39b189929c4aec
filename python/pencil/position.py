"""A position, with its game and rules."""

from __future__ import annotations

import copy
from typing import Any

from . import _native
from .errors import InputError, LimitError
from .results import Rules


class Position:
    """A value that never changes, such as `Position("tactics", "4x4", normal=True, runs="2-2")`.

    Without `text`, it is the game's usual start. Each rule is a flag of the command line, with `_`
    for `-`. The sign of a printed Sprouts game, as in "5- 1(6)1[2,3]", chooses the play.
    """

    def __init__(self, game: str, text: str | int | None = None, **rules: str | int | bool) -> None:
        self._flags = {
            name.replace("_", "-"): "" if value is True else str(value)
            for name, value in rules.items()
            if value is not False
        }
        game, text, self._flags = _native.resolve(
            game, None if text is None else str(text), self._flags
        )
        if text is not None:
            self._flags = _native.rules_for(game, str(text), self._flags)
        self._game = _native.Game(game, self._flags)
        if text is None and not self._game.start():
            raise InputError(f"{self.game} has no usual start; give a position")
        # Warnings and numbered moves follow from the text as it was written.
        self._written = self._game.start() if text is None else str(text)
        self._text = self._game.read(self._written)

    @property
    def game(self) -> str:
        """The game's name."""
        return self._game.name()

    @property
    def rules(self) -> Rules:
        """The rules in force, as results report them."""
        return self._game.rules()

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._game.is_over(self._text)

    def moves(self) -> dict[str, Position]:
        """Each legal move, and where it leads."""
        return {move: self._at(after) for move, after in self._game.moves(self._text)}

    def play(self, move: str) -> Position:
        """The position after a move."""
        return self._at(self._game.play(self._text, move))

    def chances(self) -> dict[Position, float]:
        """Where chance may go, with each probability. It is empty if a player is to move."""
        return {self._at(after): share for after, share in self._game.chances(self._text)}

    def picture(self) -> str:
        """A drawing in text."""
        return self._game.draw(self._text, False)[0]

    def svg(self) -> str:
        """A drawing in SVG."""
        return self._game.draw(self._text, True)[1]

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg() or None
        except (InputError, LimitError):  # A notebook then shows the text.
            return None

    def _at(self, text: str) -> Position:
        other = copy.copy(self)
        other._text = other._written = text
        return other

    def _keywords(self) -> dict[str, str | bool]:
        return {name.replace("-", "_"): value or True for name, value in self._flags.items()}

    def __copy__(self) -> Position:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        return other

    def __getstate__(self) -> tuple[Any, ...]:
        return self.game, self._text, self._flags, self._written

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        game, self._text, self._flags, *written = state  # Older pickles lack the last item.
        self._written = written[0] if written else self._text
        self._game = _native.Game(game, self._flags)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        rules = "".join(f", {name}={value!r}" for name, value in self._keywords().items())
        return f"Position({self.game!r}, {self._text!r}{rules})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (self._text, self.game, self.rules) == (other._text, other.game, other.rules)

    def __hash__(self) -> int:
        return hash((self.game, self._text))
