"""The shape of a ruleset's tables, which ship as YAML in `resources/rulesets`."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

import resources
from core import schema
from core.model.encounter import Effect, Record
from core.model.tasks import Task
from core.rules.fields import Field


class State(Record, frozen=True, kw_only=True):
    label: str = ""
    help: str = ""
    derived: bool = False  # follows from other facts, so the GM cannot mark it
    secret: bool = False
    disabling: bool = False  # attempts nothing and guards nobody
    held: bool = False  # in a captor's grip: starts nothing unbidden, and `leave` ends it
    may_be_held: bool = False  # like `held` where someone is named as keeping it up, and not otherwise
    compliant: bool = False  # they go along with their captors, so an escape ends it
    rounds: int = 0  # how long it lasts when marked with no time given
    ends: str = ""  # what the character does when it ends, such as "wakes"
    effects: tuple[Effect, ...] = ()

    @property
    def ending(self) -> str:
        return self.ends or f"is no longer {self.label.lower()}"


class Quantity(Record, frozen=True, kw_only=True):
    """How to show one of a character's `values`."""

    label: str
    column: str = ""  # its heading where characters are compared; with none it is left out there
    form: Literal["signed", "times", "plain", "chance"] = "signed"
    unit: str = ""
    private: bool = False  # rests on stats or traits, which the players do not see
    quiet: bool = False  # shown elsewhere, so left off the list of effects
    needs: Task | None = None  # it is left out for someone who cannot do this


class Tables(Record, frozen=True, kw_only=True):
    name: str = ""
    summary: str = ""
    credit: str = ""
    round: int = 6
    currency: str = ""
    keys: tuple[str, ...] = ()  # which of `species` and `size` matter
    stats: tuple[Field, ...] = ()
    traits: Mapping[str, str] = {}
    items: Mapping[str, str] = {}
    states: Mapping[str, State] = {}
    abilities: Mapping[str, str] = {}  # the words of `cannot`
    values: Mapping[str, Quantity] = {}
    options: tuple[Field, ...] = ()
    details: tuple[Field, ...] = ()
    surcharges: Mapping[str, Mapping[str, float]] = {}  # by detail and its value
    effects: tuple[Effect, ...] = ()  # of any gear, by place and details
    ties_hands: tuple[str, ...] = ()  # kinds of gear that keep the hands from work, though no effect says so
    advice: Mapping[str, Mapping[str, str]] = {}  # lists of prompts and their wording


def shipped_tables(*names: str) -> Tables:
    """The tables that all games share, with each named file laid over them."""
    tables = Tables()
    for name in ("common", *names):
        layer = schema.read(resources.text(f"rulesets/{name}.yaml"), Tables)
        for key in Tables.__struct_fields__:
            old, new = getattr(tables, key), getattr(layer, key)
            if new != getattr(Tables(), key):
                merged = old | new if isinstance(new, dict) else old + new if isinstance(new, tuple) else new
                tables = replace(tables, **{key: merged})
    return tables
