"""The end of a pin or grapple, which lasts only while someone keeps it up."""

from core.rules.changes.draft import Draft
from core.rules.guarding import holds_on


def let_go(draft: Draft, identifier: str) -> None:
    """End every hold on this character, and say so."""
    who = draft[identifier]
    holder = draft.now.find(who.held_by)
    for state in holds_on(draft.now, who):
        draft.clear(identifier, state)
        with draft.involving([holder] if holder else []):
            draft.say(
                "{} {}.",
                who,
                draft.rules.state(state).ending,
                secret=state in who.secret_states,
                kind="state",
            )
