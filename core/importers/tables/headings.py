"""Which field of a sheet each heading of a roster means."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from core.importers import fifth_edition
from core.importers.values import ABILITIES, as_number
from core.model.encounter import Encounter
from core.play.verbs.roster import STAT, sheet_fields
from core.rules.fields import Field

# Columns that are no field of a sheet, but from which one is worked out.
SKILLS, PASSIVE, LEVEL, CHALLENGE = (Field(id=key) for key in ("skills", "passive", "level", "challenge"))
SOURCES = (SKILLS, PASSIVE, LEVEL, CHALLENGE)  # the first to give a value wins

_WHO = ("character", "char", "pc", "npc", "creature", "monster", "hero")
# Where a roster has several, the earliest holds the names.
NAMES = (
    *(f"{who} name" for who in (*_WHO, "captive", "prisoner")),
    "name",
    "names",
    "full name",
    "player character",
    *_WHO,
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
    "challenge": ("cr", "challenge rating"),
}
PP = "pp"  # passive Perception, or platinum pieces
_MONEY = frozenset(("cp", "sp", "ep", "gp", "copper", "silver", "electrum", "gold", "coins", "money"))
_PASSIVE_SCORES = range(5, 36)
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# These leave a figure what it is. "Dex (save)" and "Speed (fly)" are other figures.
_IDLE_ASIDES = frozenset({"", "base", "ft", "feet", "walk", "walking", *ABILITIES, *ABILITIES.values()})


def heading_key(text: str) -> str:
    """The same for `Thieves' Tools` and `thieves_tools`."""
    return re.sub(r"[\W_]", "", text.casefold())


def is_score(field: Field) -> bool:
    """Whether it is an ability score of a d20 game, which has a modifier that it could be mistaken for."""
    return field.key in ABILITIES and field.default == "10"


def is_pp_passive(titles: Iterable[str], cells: Iterable[str]) -> bool:
    """Whether a column headed PP can only be passive Perception, by the other headings and its own cells."""
    figures = [figure for cell in cells if (figure := as_number(cell)) is not None]
    believable = bool(figures) and all(figure in _PASSIVE_SCORES for figure in figures)
    return believable and _MONEY.isdisjoint(heading_key(word) for title in titles for word in title.split())


class Headings:
    """The headings that a roster for one encounter can have."""

    def __init__(self, encounter: Encounter) -> None:
        fields = [field for field in sheet_fields(encounter) if field.kind != "choices" or field.choices]
        ids = {field.id for field in fields}
        self._titles = {field.title.casefold(): field.title for field in fields}
        self._known: dict[str, list[Field]] = {}
        has_skills = STAT + "sleight-of-hand" in ids  # as every d20 game does
        sources = SOURCES if STAT + fifth_edition.TOOLS in ids else (SKILLS,) if has_skills else ()
        for field in (*fields, *sources):
            names = {heading_key(name) for name in (field.key, field.title, *_SYNONYMS.get(field.key, ()))}
            if field.kind == "integer":
                endings = ("score",) if field.key in ABILITIES else ("score", "bonus", "mod", "modifier")
                names |= {name + ending for name in names for ending in (*endings, "total")}
            for name in names:
                self._known.setdefault(name, []).append(field)

    def fields(self, heading: str) -> list[Field]:
        """Those that it could mean. Action has both a body and a Body."""
        if len(heading) > 60:
            return []
        if fields := self._known.get(heading_key(heading)):
            return fields
        fields = self._known.get(heading_key(_ASIDE.sub("", heading)), [])
        asides = {heading_key(aside) for aside in _ASIDE.findall(heading)}
        if asides <= _IDLE_ASIDES or heading_key(_ASIDE.sub("", heading)).startswith("passive"):
            return fields
        return [field for field in fields if field.kind != "integer" and "player" not in asides]

    def nearest(self, heading: str) -> str | None:
        """The heading of which this may be a misspelling."""
        close = get_close_matches(heading[:60].casefold(), self._titles, 1, 0.8)
        return self._titles[close[0]] if close else None
