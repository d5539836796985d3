"""The one statement of what the rules of a captive's escape may read.

Whatever is remembered about a captive is worked out from their surroundings alone, and kept only for as
long as those stay equal. So a rule that needs more fails at once, and never goes stale.
"""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from core.model.encounter import Character, Encounter, Watch
from core.model.record import Record
from core.model.restraints import Gear
from core.model.values import Value
from core.rules.references import references
from core.rules.rota import covers


class Surroundings(Record, frozen=True):
    """A captive, the people who bear on their escape, and the rules in force."""

    cast: tuple[Character, ...]  # the captive first
    on_watch: tuple[Watch, ...]  # over the captive
    ruleset: str
    options: Mapping[str, Value]
    gear: Mapping[str, Gear]

    def as_encounter(self) -> Encounter:
        return Encounter(
            ruleset=self.ruleset,
            options=self.options,
            gear=self.gear,
            characters={who.id: who for who in self.cast},
            on_watch=self.on_watch,
            seed=0,
        )


def people_around(encounter: Encounter, who: Character, watches: Iterable[Watch]) -> list[str]:
    """The ids of all who bear on their escape: those whom their record names, and who watch over them."""
    keepers = (watch.who for watch in watches if covers(watch, who))
    return [key for key in dict.fromkeys((*references(encounter, who), *keepers)) if key != who.id]


def surroundings(encounter: Encounter, who: Character) -> Surroundings:
    """What their escape rests on, as things stand."""
    on_watch = tuple(watch for watch in encounter.on_watch if covers(watch, who))
    others = filter(None, map(encounter.find, people_around(encounter, who, on_watch)))
    cast = (replace(who, draws={}, streak=None), *others)  # no rule reads how the dice have fallen
    return Surroundings(cast, on_watch, encounter.ruleset, encounter.options, encounter.gear)


def is_untouched(known: Surroundings, encounter: Encounter, who: Character) -> bool:
    """A quick test, for a captive whose own record is the very one that `known` was made from."""
    if not (known.options is encounter.options and known.gear is encounter.gear):
        return False
    if known.on_watch != tuple(watch for watch in encounter.on_watch if covers(watch, who)):
        return False
    return all(encounter.characters.get(other.id) is other for other in known.cast[1:])
