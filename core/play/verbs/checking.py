"""The check that belongs to no other rule: any stat against any figure, for a bribe or a threat."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.model.errors import Incomplete
from core.model.words import label_of, raised
from core.play.verbs.escapes import APP
from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Check, Outcome
from core.rules.dice import Dice
from core.rules.fields import Field
from core.rules.moves import Move, Plan, Verb
from core.rules.ruleset import rules_of

_SHORT = 3  # letters in the id of an ability, such as dex. The abilities are listed before the skills
MODIFIER = Field(id="modifier", kind="integer", help="For a skill that is not on the sheet")
DIE = Field(id="die", label="Sides of the die", kind="integer", least=2, most=100, default="20", rare=True)
_AGAINST = Field(id="against", kind="integer", help="The number to reach, if there is one")
_PURPOSE = Field(id="label", label="What for", prose=True, help="Like: to bribe the turnkey")


def _title(identifier: str) -> str:
    return label_of(identifier).title()


def _stats(encounter: Encounter) -> Iterable[Field]:
    rules = rules_of(encounter)
    titles = {key: stat.title for key, stat in rules.stats.items() if key not in rules.tables.unrolled}
    titles |= {key: _title(key) for key in rules.tables.other_checks}
    choices = dict(sorted(titles.items(), key=lambda item: (len(item[0]) > _SHORT, item[1])))
    field = Field(
        id="stat", label="Roll", kind="choice", choices=choices, open=True, help="Choose, or type any name"
    )
    return [field] if choices else []


class Checking:
    """The game's roll of a stat, against a figure. A game that has more to it subclasses this."""

    fields: ClassVar[tuple[Field, ...]] = (MODIFIER,)

    def verb(self) -> Verb:
        return Verb(
            id="check",
            label="Roll a check",
            help="Roll any ability or skill",
            plan=self._plan,
            more=_stats,
            fields=(*self.fields, _AGAINST, _PURPOSE, *ROLL_FIELDS, APP),
            logs_as="note",
            group="captive",  # whoever is named rolls it
            variants=lambda _encounter, _who: (),  # and it has no card
        )

    def dice(self, move: Move) -> Dice:
        return Dice(1, move.given.number(DIE.id, int(DIE.default)))

    def rolled(self, move: Move, stat: str, check: Check) -> Check:
        """Return the check as the roller's states and gear change it."""
        return check.plus(move.effects(move.who).modifier(stat), "bonds")

    def is_save(self, move: Move) -> bool:
        """Whether it is a roll to resist something, which even those who cannot act make."""
        return False

    def check(self, move: Move, stat: str, target: int | None) -> Check:
        """Return the roll. With no stat, the GM gives the modifier or the total."""
        if move.rules.stats and not (stat or move.given.has(MODIFIER.id) or move.given.has("total")):
            raise Incomplete("Say which stat, or what to add.", "stat", MODIFIER.id)
        title = move.rules.stats[stat].title if stat else ""
        figure = move.rules.bonus(move.encounter, move.who, stat) if stat else 0
        against = "" if target is None else move.rules.target_text(target)
        check = move.rules.tables.roll.check(title, move.given.number(MODIFIER.id, figure), target, against)
        if move.given.has(DIE.id):
            check = replace(check, dice=self.dice(move))
        return self.rolled(move, stat, check)

    def _named(self, move: Move) -> tuple[str, str]:
        """Return the name of what is rolled, and the stat on the sheet that serves for it, if any."""
        word, stats, others = move.given.text("stat"), move.rules.stats, move.rules.tables.other_checks
        if not word or word in stats:
            return word and stats[word].title, word
        title, stat = _title(word) if word in others else raised(word), others.get(word, "")
        if MODIFIER in self.fields and not any(map(move.given.has, (MODIFIER.id, "total"))):
            if not stat:
                raise Incomplete(f"Say what {move.who.name} adds for {title}.", MODIFIER.id)
            move.assume(f"on {stats[stat].title} alone")
        return title, stat

    def _plan(self, move: Move) -> Plan:
        who, purpose = move.who, move.given.text("label")
        title, stat = self._named(move)
        kind = "save" if self.is_save(move) else "check"
        if kind == "check":
            move.require(who, "anything")
        check = self.check(move, stat, move.given.number("against") if move.given.has("against") else None)
        if title and move.given.text("stat") != stat:
            check = replace(check, skill=title)
        name = f"{title} {kind}".strip()
        name += f" ({purpose})" if purpose else ""

        def resolve(draft: Draft, outcome: Outcome) -> None:
            result = "passes" if outcome.success else "fails"
            if outcome.total is not None and check.target is None:
                result = f"gets {outcome.total} on"
            # What the roll was for is in the GM's words, so it is for the GM to tell.
            draft.say("{} {} the {}.", who, result, name, outcome=outcome, secret=True)

        return Plan(title=f"Roll the {name}", check=check, resolve=resolve)
