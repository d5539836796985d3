"""Which field of a sheet each heading of a roster means."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from core.importers import fifth_edition
from core.importers.values import ABILITIES
from core.model.encounter import Encounter
from core.play.verbs.roster import STAT, sheet_fields
from core.rules.fields import Field

Rows = Sequence[Sequence[str]]

# Columns that are no field of a sheet, but from which one is worked out. The first to give a value wins.
_D20_SOURCES = (
    Field(id="abilities", label="Ability scores"),
    Field(id="skills"),
    Field(id="type", label="Size and type"),
    Field(id="spells"),
    Field(id="features"),
)
_FIFTH_EDITION_SOURCES = (
    Field(id="passive", label="Passive Perception"),
    Field(id="senses"),
    Field(id="level"),
    Field(id="challenge", label="Challenge rating"),
)
SOURCES = (*_D20_SOURCES, *_FIFTH_EDITION_SOURCES)

_WHO = ("character", "char", "pc", "npc", "creature", "monster", "hero", "captive", "prisoner", "hostage")
# Where a roster has several, the earliest holds the names.
NAMES = (
    *(f"{who} name" for who in _WHO),
    *("name", "names", "full name", "player character"),
    *(who + ending for who in _WHO for ending in ("", "s")),
)
_PERCEPTION = ("perception", "percep", "perc")
_SYNONYMS = {
    **{key: (name,) for key, name in ABILITIES.items()},
    "name": NAMES,
    "spd": ("speed",),
    "wgt": ("weight",),
    "ac": ("armor class", "armour class"),
    "speed": ("spd", "walking speed", "walk speed", "base speed", "movement"),
    "proficiency": ("prof", "pb"),
    "species": ("race",),
    "notes": ("note",),
    "player": ("player name", "player's name", "played by"),
    "skills": ("skill", "skill bonuses", "skill proficiencies"),
    "athletics": ("ath", "athl"),
    "acrobatics": ("acr", "acro"),
    "sleight-of-hand": ("sleight", "soh"),
    "perception": ("perc", "percep"),
    "carries": ("gear",),
    "passive": (
        *(f"{how} {what}" for how in ("passive", "pass", "pas", "p") for what in _PERCEPTION),
        *("passive per", "perception passive", "passive wisdom", "passive wis"),
    ),
    "level": ("lvl",),
    "challenge": ("cr",),
    "abilities": ("scores", "stats"),
    "type": ("size/type", "creature type", "meta"),
    "spells": ("spellcasting", "spells known", "spells prepared", "caster", "spellcaster"),
    "features": ("actions", "special abilities", "special attacks", "special qualities"),
}
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# These leave a figure what it is. "Dex (save)" and "Speed (fly)" are other figures.
_IDLE_ASIDES = frozenset({"", "base", "ft", "feet", "walk", "walking", *ABILITIES, *ABILITIES.values()})


def heading_key(text: str) -> str:
    """Give one key to `Thieves' Tools` and `thieves_tools`."""
    return re.sub(r"[\W_]", "", text.casefold())


def is_score(field: Field) -> bool:
    """Tell whether a field is an ability score of a d20 game, which could be mistaken for its modifier."""
    return field.key in ABILITIES and field.default == "10"


def gives_stats(field: Field) -> bool:
    """Tell whether a column of this field marks its table as one of characters."""
    return field.kind == "integer" or field.id in ("passive", "abilities")


class Headings:
    """The headings that a roster for one encounter can have."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        fields = [field for field in sheet_fields(encounter) if field.kind != "choices" or field.choices]
        ids = {field.id for field in fields}
        self._titles = {field.title.casefold(): field.title for field in fields}
        self._known: dict[str, list[Field]] = {}
        is_d20 = STAT + "sleight-of-hand" in ids
        if not encounter.game:  # in which a stat of the same name need not follow from the same things
            fields += SOURCES if STAT + fifth_edition.TOOLS in ids else _D20_SOURCES if is_d20 else ()
        self.meanings = {field.id: field for field in fields}  # all that a column can hold
        for field in fields:
            names = {heading_key(name) for name in (field.key, field.title, *_SYNONYMS.get(field.key, ()))}
            if field.kind == "integer":
                endings = ("score",) if field.key in ABILITIES else ("score", "bonus", "mod", "modifier")
                names |= {name + ending for name in names for ending in (*endings, "total")}
            for name in names:
                self._known.setdefault(name, []).append(field)

    def fields(self, heading: str) -> list[Field]:
        """List the fields that a heading could mean. Action has both a body and a Body."""
        if len(heading) > 60:
            return []
        if fields := self._known.get(heading_key(heading)):
            return fields
        bare = heading_key(_ASIDE.sub("", heading))
        fields, asides = self._known.get(bare, []), set(map(heading_key, _ASIDE.findall(heading)))
        if asides <= _IDLE_ASIDES or bare.startswith("passive"):
            return fields
        return [field for field in fields if field.kind != "integer" and "player" not in asides]

    def nearest(self, heading: str) -> str | None:
        """Find the heading of which this may be a misspelling."""
        close = get_close_matches(heading[:60].casefold(), self._titles, 1, 0.8)
        return self._titles[close[0]] if close else None
