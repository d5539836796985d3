"""A concealed escape: the shed bonds are kept as feigned, until someone notices."""

from core.cast import CONCEALED
from core.draft import Draft
from core.encounter import Character


def reveal(draft: Draft, identifier: str, finder: Character | None = None) -> None:
    """End the pretence, in the open."""
    who = draft[identifier]
    draft.clear(identifier, CONCEALED)
    draft.change(identifier, feigned=(), unnoticed=who.unnoticed and finder is None)
    for other in tuple(draft.now.characters.values()):
        if any(tether.anchor == identifier for tether in other.feigned):
            draft.change(other.id, feigned=tuple(r for r in other.feigned if r.anchor != identifier))
    if who.feigned and finder:
        draft.say("{} finds that {} has slipped their bonds.", finder, who)
        draft.stop("{} finds that {} has slipped their bonds.", finder, who)
    elif who.feigned:
        draft.say("{} throws off the bonds that they had slipped.", who)
