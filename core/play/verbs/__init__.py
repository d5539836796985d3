"""The verbs that every game has."""

from collections.abc import Mapping
from functools import cache

from core.model.encounter import Encounter
from core.model.errors import Refusal, unknown
from core.model.words import as_id
from core.play.verbs import altering, binding, custody, releasing, roster, scene, states
from core.rules.moves import Verb
from core.rules.ruleset import Ruleset, rules_of

_COMMON = (
    *custody.VERBS,
    *binding.VERBS,
    *releasing.VERBS,
    *altering.VERBS,
    *states.VERBS,
    *roster.VERBS,
    *scene.VERBS,
)
_ESCAPES = ("slip", "pick", "burst")


@cache
def verbs_of(rules: Ruleset) -> Mapping[str, Verb]:
    return {verb.id: verb for verb in (*_COMMON, *rules.verbs)}


def verb_named(encounter: Encounter, word: str, *, typed: bool = False) -> Verb:
    rules = rules_of(encounter)
    verbs = verbs_of(rules)
    verb = verbs.get(word) or verbs.get(as_id(word))
    if verb and not (typed and verb.group == "internal"):
        return verb
    if as_id(word) in _ESCAPES:
        raise Refusal(f"{rules.name} has no rule to {as_id(word)} a restraint.")
    raise unknown("command", word, (verb.id for verb in verbs.values() if verb.group != "internal"))
