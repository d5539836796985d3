"""The turn of the watch."""

from collections.abc import Collection, Sequence

from core.model.encounter import Character, Encounter, Watch
from core.play.noticing import count_heads, look_from_afar
from core.play.settling import let_go, settle
from core.rules import rota
from core.rules.changes.draft import Draft
from core.rules.guarding import onlookers


def change_watch(
    draft: Draft, ended: Sequence[Watch], begun: Sequence[Watch], on_watch: tuple[Watch, ...], *, dawn: bool
) -> None:
    """Turn the rota. `on_watch` is who stands watch afterwards. Only a watch's first round is logged."""
    draft.set(on_watch=on_watch)
    for watch in ended:
        leaves = not (draft[watch.who].absent or any(other.who == watch.who for other in on_watch))
        if draft.now.clock == watch.start + (watch.length or 0) and leaves:
            draft.say("{} goes off watch.", draft[watch.who], secret=True, kind="watch", weight="routine")
        for who in _in_charge(draft.now, watch):
            _go_off_watch(draft, watch, who)
    for watch in begun:
        if draft.now.clock == watch.start and not draft[watch.who].absent:
            draft.say("{} comes on watch.", draft[watch.who], secret=True, kind="watch", weight="routine")
        for who in _in_charge(draft.now, watch):
            _come_on_watch(draft, watch, who)
    for watch in begun:
        look_from_afar(draft, watch)
    for watch in on_watch if dawn else ():
        count_heads(draft, watch)
    settle(draft, everyone=True)


def _in_charge(encounter: Encounter, watch: Watch) -> list[Character]:
    return [who for who in encounter.characters.values() if rota.is_over(watch, who)]


def forget_watchers(draft: Draft, who: Character, watchers: Collection[str]) -> None:
    """End what lasts only for a shift: that these watchers were sent away from a captive, or fooled."""
    if any(key in watchers for key in (*who.excused, *who.got_past)):
        excused, got_past = (
            tuple(k for k in keys if k not in watchers) for keys in (who.excused, who.got_past)
        )
        draft.change(
            who.id, excused=excused, got_past=got_past, stealth_total=who.stealth_total if got_past else 0
        )


def _go_off_watch(draft: Draft, watch: Watch, who: Character) -> None:
    forget_watchers(draft, who, [watch.who])
    if who.guard == watch.who and watch.reach == "arm":
        draft.change(who.id, guard=None)
    staying = (
        w for w in draft.now.on_watch if w.who == watch.who and w.reach == "arm" and rota.covers(w, who)
    )
    if who.held_by == watch.who and not any(staying):
        let_go(draft, who.id)


def _come_on_watch(draft: Draft, watch: Watch, who: Character) -> None:
    """Have a captive who works unbidden stop and weigh the new watch. For a player, stop the wait."""
    forget_watchers(draft, who, [watch.who])
    effort, watcher = who.effort, draft[watch.who]
    if not effort or effort.due <= draft.now.clock or watcher not in onlookers(draft.now, draft[who.id]):
        return
    if effort.automatic:
        draft.end_effort(who.id)
    elif who.table_rolls:
        line = "{} comes while {} is at work on an escape."
        draft.interrupt(line, watcher, who, kind="escape", secret=not who.player)
