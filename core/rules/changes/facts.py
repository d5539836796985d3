"""The fields that a rule may set through a `Draft`, so that a wrong name or type is found before it runs."""

from collections.abc import Mapping
from typing import TypedDict

from core.model.breaches import Breach
from core.model.cells import Cell
from core.model.encounter import (
    Belonging,
    Character,
    Entry,
    Event,
    Knowledge,
    Prompt,
    Role,
    Streak,
    Tries,
    Watch,
)
from core.model.restraints import Gear, Restraint
from core.model.timers import Timer
from core.model.values import Value


class CharacterFacts(TypedDict, total=False):
    """The fields of a `Character` that play changes."""

    role: Role
    stats: Mapping[str, int]
    states: tuple[str, ...]
    secret_states: tuple[str, ...]
    hides: tuple[str, ...]
    carries: tuple[str, ...]
    knows: tuple[Knowledge, ...]
    cell: str | None
    guard: str | None
    held_by: str | None
    restraints: tuple[Restraint, ...]
    timers: tuple[Timer, ...]
    tallies: Mapping[str, int]
    facts: Mapping[str, tuple[str, ...]]
    tries: Tries | None
    breaches: tuple[Breach, ...]
    used: tuple[str, ...]
    got_past: tuple[str, ...]
    stealth_total: int
    excused: tuple[str, ...]
    confiscated: tuple[Belonging, ...]
    draws: Mapping[str, int]
    streak: Streak | None


class EncounterFacts(TypedDict, total=False):
    """The fields of an `Encounter` that play changes."""

    title: str
    starts: int
    options: Mapping[str, Value]
    gear: Mapping[str, Gear]
    cells: Mapping[str, Cell]
    characters: Mapping[str, Character]
    watches: tuple[Watch, ...]
    events: tuple[Event, ...]
    look_ahead: str
    seed: int
    clock: int
    begun: bool
    first_round: int
    on_watch: tuple[Watch, ...]
    scene: Mapping[str, tuple[str, ...]]
    prompts: tuple[Prompt, ...]
    departed: Mapping[str, Character]
    log: tuple[Entry, ...]
