"""An escape that the players do not know of: the shed bonds are kept as feigned until it is revealed."""

from msgspec.structs import replace

from core.model.encounter import Character
from core.model.restraints import TETHER, Restraint
from core.rules.draft import Draft
from core.rules.game import game_of
from core.rules.guarding import CONCEALED, UNSEEN, is_hiding
from core.rules.tethers import has_binding, tethers_at


def stop_complying(draft: Draft, identifier: str, *, openly: bool = False) -> None:
    """One who has got out of a bond is no longer willing. One who hides it keeps up that pretence too."""
    states = draft[identifier].states
    if openly or not is_hiding(draft[identifier]):
        draft.clear(identifier, *(state for state in states if draft.rules.state(state).compliant))


def reveal(draft: Draft, identifier: str, *, announce: bool = True) -> None:
    """Show everyone that the feigned bonds are off."""
    who = draft[identifier]
    draft.clear(identifier, CONCEALED, UNSEEN)
    draft.change(identifier, feigned=tuple(restraint for restraint in who.feigned if restraint.at == TETHER))
    for wearer, tether in tethers_at(draft.now, identifier):
        if tether in draft[wearer].feigned:
            _settle_tether(draft, who, wearer, tether)
    if len(draft[identifier].feigned) < len(who.feigned):
        stop_complying(draft, identifier)
        if announce and not who.absent:
            draft.say(
                "{} throws off the bonds that only seemed to hold.", who, kind="escape", weight="notable"
            )


def _settle_tether(draft: Draft, found: Character, wearer: str, tether: Restraint) -> None:
    """Drop or restore a feigned tether, so that how it looks gives away no secret at its other end."""
    other = draft.now.find(tether.anchor if wearer == found.id else wearer)
    slipped_it = wearer == found.id and any(each.id == tether.id for each in found.came_off)
    if slipped_it or not (has_binding(found) or draft.rules.tables.tether_stands_alone):
        draft.take_off(wearer, [tether])
        remember_tether(draft, wearer, tether)
    elif not (other and is_hiding(other)):  # they were bound again meanwhile, so it holds
        draft.take_off(wearer, [tether])
        draft.wear(wearer, tether)


def remember_tether(draft: Draft, wearer: str, tether: Restraint) -> None:
    """Note a tether that the escape of the one at its other end has undone, so that it can be put back."""
    came_off = draft[wearer].came_off
    if tether.anchor and all(each.id != tether.id for each in came_off):
        draft.change(wearer, came_off=(*came_off, tether))


def keep_up_pretence(draft: Draft, before: Character) -> None:
    """After a bond comes off in the open, take off each feigned one that would have fallen with it."""
    who = draft[before.id]
    seemed, seems = _apparent(before), _apparent(who)
    if len(seems.restraints) >= len(seemed.restraints):
        return
    if who.feigned:
        pretence = Draft(replace(draft.now, characters={**draft.now.characters, who.id: seems}, log=()))
        game_of(draft.now).settle(pretence, seemed, seems)
        fallen = list(seems.restraints)
        for restraint in pretence[who.id].restraints:
            fallen.remove(restraint)
        draft.take_off(who.id, fallen)
    if has_binding(seemed) and not has_binding(seems) and not draft.rules.tables.tether_stands_alone:
        for wearer, tether in tethers_at(draft.now, who.id):
            draft.take_off(wearer, [tether])
    if is_hiding(who) and not draft[who.id].feigned:  # nothing is left to hide
        draft.clear(who.id, CONCEALED, UNSEEN)


def _apparent(who: Character) -> Character:
    return replace(who, restraints=who.restraints + who.feigned, feigned=()) if who.feigned else who
