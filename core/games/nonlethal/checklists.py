"""The checklists that the Storyteller ticks."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.games.nonlethal import holds, morale, needs
from core.model.action import Action, Args
from core.model.encounter import Character, Encounter
from core.model.times import duration_text
from core.rules.game import Checklist, Tick
from core.rules.ruleset import house_rules, rules_of


def checklists(encounter: Encounter, who: Character) -> Iterable[Checklist]:
    """Yield the lists for capture and momentum, then those that matter before or after the capture."""
    rules = rules_of(encounter)
    advice = rules.tables.advice

    def toggles(verb: str, key: str, table: str, on: Iterable[str], tips: str = "") -> tuple[Tick, ...]:
        ticked = set(on)
        return tuple(
            Tick(
                label=label,
                ticked=word in ticked,
                action=Action(
                    verb=verb, targets=targets(verb, word), args={key: (word,), "off": word in ticked}
                ),
                tip=advice[tips][word] if tips else "",
            )
            for word, label in advice[table].items()
        )

    def targets(verb: str, word: str) -> tuple[str, ...]:
        """A danger is taken back where it was set. Terrain and a crowd are the whole scene's."""
        on_scene = word in encounter.scene.get("dangers", ()) or (
            word in ("terrain", "crowd") and word not in who.facts.get("dangers", ())
        )
        return () if verb == "danger" and on_scene else (who.id,)

    yield Checklist("Capture", tuple(_requirements(encounter, who)), foremost=True)
    sides = ("players", "enemies")
    momentum = (
        Tick(
            label=side.capitalize(),
            ticked=side in encounter.scene.get("momentum", ()),
            action=Action(verb="momentum", args={"side": side}),
            tip=advice["terms"]["momentum"],
        )
        for side in sides
    )
    yield Checklist("Momentum", tuple(momentum), tip=advice["terms"]["momentum"])
    if holds.is_captured(encounter, who) or needs.needs_of(encounter, who):
        yield Checklist("Needs: tick those to track", tuple(_needs(encounter, who)), foremost=True)
        return
    made, in_play = who.facts.get("preparations", ()), holds.dangers(encounter, who)
    each, most = map(house_rules(encounter).number, ("preparation-bonus", "preparation-cap"))
    tip = f"Each adds {each} to the roll, up to {most} in all (assumed)"
    preparations = (replace(tick, tip=tip) for tick in toggles("prepare", "with", "preparations", made))
    yield Checklist("Preparation", tuple(preparations), preparatory=True)
    dangers = toggles("danger", "kind", "dangers", in_play, "danger-advice")
    yield Checklist("Dangers", dangers, preparatory=True)
    if "unyielding" not in who.traits:
        ticks = toggles("trigger", "kind", "triggers", morale.ticked_triggers(who), "trigger-advice")
        triggers = dict(zip(advice["triggers"], ticks, strict=True))
        if leader := morale.fallen_leader(encounter, who):
            tip = f"{leader.name} is down. {triggers['leader'].tip}"
            triggers["leader"] = replace(triggers["leader"], ticked=True, action=None, tip=tip)
        yield Checklist("Surrender triggers", tuple(triggers.values()))


def _requirements(encounter: Encounter, who: Character) -> Iterable[Tick]:
    """Yield the four boxes of a capture. One that follows from other facts cannot be cleared."""
    unticked = replace(who, states=tuple(word for word in who.states if word not in holds.REQUIREMENTS))
    tests = {"control": holds.is_controlled, "means": holds.has_means}
    follow = {word for word, is_met in tests.items() if is_met(encounter, unticked)}
    for word in (*holds.REQUIREMENTS, "decision"):
        state, marked = rules_of(encounter).state(word), word in who.states
        follows = word in follow
        action = Action(verb="clear" if marked else "mark", targets=(who.id,), args={"state": word})
        if word == "decision" and not marked:
            action = Action(verb="decide", targets=(who.id,))
        fate = f": {who.facts['fate'][0]}" if word == "decision" and marked and "fate" in who.facts else ""
        yield Tick(
            label=state.label + fate,
            ticked=marked or follows,
            action=None if follows else action,
            tip=state.help,
            state=word,
        )


def _needs(encounter: Encounter, who: Character) -> Iterable[Tick]:
    advice, tracked = rules_of(encounter).tables.advice, needs.needs_of(encounter, who)
    for need, name in advice["needs"].items():
        is_tracked, is_late = need in tracked, need in needs.overdue(who)
        usual = duration_text(needs.usual_time(encounter, need))
        args: Args = {"kind": need, "met": True} if is_late else {"kind": need, "off": is_tracked}
        click = (
            "Click when it is met" if is_late else f"Click to {'stop tracking' if is_tracked else 'track'} it"
        )
        yield Tick(
            label=f"{name} overdue" if is_late else f"{name} met" if is_tracked else name,
            ticked=is_tracked and not is_late,
            urgent=is_late,
            action=Action(verb="need", targets=(who.id,), args=args),
            tip=f"{advice['need-advice'][need]}\nDue every {usual} (assumed), by a house rule. {click}.",
        )
