"""The values that a GM gives by key: a command's arguments, house rules and a restraint's details."""

from collections.abc import Mapping

Value = str | int | float | bool | tuple[str, ...]

EMPTY = ""  # a key given with nothing after it. It asks for the default or, of a character, for nobody


class Values:
    """Reads each value as the type that its field gives it, falling back on the defaults."""

    __slots__ = ("_defaults", "_given")

    def __init__(self, given: Mapping[str, Value], defaults: Mapping[str, Value] | None = None) -> None:
        self._given = given
        self._defaults = defaults or {}

    def get(self, key: str) -> Value | None:
        """Return a value of any kind, or None where it is neither given nor has a default."""
        value = self._given.get(key, EMPTY)
        return self._defaults.get(key) if value == EMPTY else value

    def has(self, key: str) -> bool:
        return self.get(key) is not None

    def text(self, key: str, default: str = "") -> str:
        """Return free text, a choice's id, or a character's id."""
        value = self.get(key)
        return default if value is None else str(value)

    def number(self, key: str, default: int = 0) -> int:
        """Return a whole number, or a fixed duration in seconds."""
        value = self.get(key)
        assert value is None or isinstance(value, int), f"{key} is no whole number"
        return default if value is None else value

    def flag(self, key: str) -> bool:
        return self.get(key) is True

    def words(self, key: str) -> tuple[str, ...]:
        """Return the ids of several choices or characters."""
        value = self.get(key)
        return value if isinstance(value, tuple) else ()

    def duration(self, key: str, default: int = 0) -> int | str:
        """Return seconds, or the text of dice that `Draft.seconds` will roll."""
        value = self.get(key)
        return value if isinstance(value, str) else self.number(key, default)
