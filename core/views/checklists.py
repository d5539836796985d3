"""A game's checklists for several characters at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.rules.game import Checklist, Game, Tick, game_of


def shared_checklists(encounter: Encounter, targets: Sequence[str]) -> list[Checklist]:
    """Return the first target's checklists, with each box standing for every target who has that list."""
    game = game_of(encounter)
    by_title: dict[str, list[Checklist]] = {}
    for target in targets:
        for checklist in game.checklists(encounter, encounter.characters[target]):
            if target == targets[0] or checklist.title in by_title:
                by_title.setdefault(checklist.title, []).append(checklist)
    return [_shared_list(game, alike) for alike in by_title.values()]


def _shared_list(game: Game, alike: Sequence[Checklist]) -> Checklist:
    boxes = zip(*(checklist.ticks for checklist in alike), strict=True)
    return replace(alike[0], ticks=tuple(_shared_box(game, ticks) for ticks in boxes))


def _shared_box(game: Game, ticks: Sequence[Tick]) -> Tick:
    """A box is ticked only if all have it. A click ticks it for the rest, or else clears it for all."""
    to_change = [tick for tick in ticks if not tick.ticked] or ticks
    box = max(to_change, key=lambda tick: tick.urgent)
    if box.state and any(tick.label != box.label for tick in to_change):  # such as two different decisions
        box = replace(box, label=game.state(box.state).label)
    actions = [tick.action for tick in to_change if tick.action and (box.state or tick.label == box.label)]
    if not actions:
        return box
    targets = tuple(target for action in actions for target in action.targets)
    return replace(box, action=replace(actions[0], targets=targets))
