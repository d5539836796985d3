"""A concealed escape: the shed bonds are kept as feigned, until someone notices."""

from msgspec.structs import replace

from core.cast import CONCEALED, has_binding, onlookers
from core.draft import Draft
from core.encounter import TETHER, Character


def reveal(draft: Draft, identifier: str, finder: Character | None = None) -> None:
    """End the pretence, in the open."""
    who = draft[identifier]
    draft.clear(identifier, CONCEALED)
    draft.change(identifier, feigned=(), unnoticed=who.unnoticed and finder is None)
    for other in tuple(draft.now.characters.values()):
        if CONCEALED not in other.states:  # one who is hiding an escape of their own keeps hold of their end
            _drop_feigned_tether(draft, other, identifier)
    if who.feigned and finder:
        draft.say("{} finds that {} has slipped their bonds.", finder, who)
        draft.stop("{} finds that {} has slipped their bonds.", finder, who)
    elif who.feigned:
        draft.say("{} throws off the bonds that they had slipped.", who)


def keep_up_pretence(draft: Draft, before: Character) -> None:
    """When a bond is seen to come off, drop each feigned one that would have fallen with it."""
    who = draft[before.id]
    seemed, seems = _apparent(before), _apparent(who)
    if len(seems.restraints) >= len(seemed.restraints):
        return
    untied = has_binding(seemed) and not has_binding(seems) and not draft.rules.tether_stands_alone
    if who.feigned:
        pretence = Draft(replace(draft.now, characters={**draft.now.characters, who.id: seems}, log=()))
        draft.rules.settle(pretence, seemed, seems)
        left = pretence[who.id].restraints
        draft.change(
            who.id, feigned=tuple(r for r in who.feigned if r in left and not (untied and r.at == TETHER))
        )
    if CONCEALED in who.states and not draft[who.id].feigned:  # nothing is left to hide
        draft.clear(who.id, CONCEALED)
        draft.change(who.id, unnoticed=who.unnoticed and not onlookers(draft.now, who))
    for other in tuple(draft.now.characters.values()) if untied else ():
        _drop_feigned_tether(draft, other, who.id)


def _apparent(who: Character) -> Character:
    return replace(who, restraints=who.restraints + who.feigned, feigned=()) if who.feigned else who


def _drop_feigned_tether(draft: Draft, wearer: Character, anchor: str) -> None:
    if any(tether.anchor == anchor for tether in wearer.feigned):
        draft.change(wearer.id, feigned=tuple(r for r in wearer.feigned if r.anchor != anchor))
