"""The alarm: whatever a watcher notices, they then find all that their captives have got open."""

from collections.abc import Sequence

from core.model.action import Action
from core.model.encounter import Character, Encounter, Prompt
from core.model.names import listed, sentence
from core.play.revealing import find_out
from core.rules import rota
from core.rules.changes.draft import Alarm, Draft
from core.rules.equipment.items import items_text
from core.rules.guarding import CAUGHT, LYING_LOW
from core.rules.keeping import can_run

ALARM, RUNNING = "caught", "running"  # the topics of the questions that passing time answers
CATCHES = "{} catches {} trying to escape."


def sound_alarms(draft: Draft) -> None:
    """Tell all that was found, and ask one question for everyone concerned, however many alarms there were."""
    alarms, draft.alarms = draft.alarms, []
    if not alarms:
        return
    concerned = _concerned(draft.now, alarms)
    at_work = {alarm.about[0] for alarm in alarms if alarm.at_work}
    caught = [who for who in concerned if who.id in at_work or _is_found_out(draft.now, who)]
    watcher = draft.now.find(alarms[0].watcher)
    find_out(draft, concerned, watcher, already_told=at_work)
    for who in concerned:
        if who.effort and who.effort.automatic:
            draft.end_effort(who.id)
        draft.change(who.id, got_past=(), stealth_total=0)
    for who in caught:
        draft.mark(who.id, CAUGHT)
    if concerned:
        _ask(draft, concerned, caught)


def _concerned(encounter: Encounter, alarms: Sequence[Alarm]) -> list[Character]:
    """Those who were noticed and their cellmates, all in the watchers' charge, and any who are tied to those."""
    watchers = {alarm.watcher for alarm in alarms}
    watches = [watch for watch in encounter.on_watch if watch.who in watchers]
    noticed = {key for alarm in alarms for key in alarm.about}
    cells = {cell for alarm in alarms for cell in alarm.cells}

    def is_concerned(who: Character) -> bool:
        in_charge = who.guard in watchers or any(rota.is_over(watch, who) for watch in watches)
        return who.id in noticed or (who.role == "captive" and (in_charge or who.cell in cells))

    found = {who.id for who in encounter.characters.values() if is_concerned(who)}
    for who in encounter.characters.values():
        for tether in (*who.restraints, *who.came_off):
            anchor = encounter.find(tether.anchor)
            if anchor and anchor.role == who.role and not found.isdisjoint((who.id, anchor.id)):
                found |= {who.id, anchor.id}
    return [who for who in encounter.characters.values() if who.id in found]


def _is_found_out(encounter: Encounter, who: Character) -> bool:
    """Whether there is an escape to their name. One who is still bound is not blamed for an open door."""
    cell = encounter.cell_of(who)
    behind_open_door = bool(cell and cell.unnoticed) and can_run(encounter, who)
    return not who.absent and (who.unnoticed or bool(who.used) or behind_open_door)


def _ask(draft: Draft, concerned: Sequence[Character], caught: Sequence[Character]) -> None:
    """Ask the GM what the captors do. It takes the place of any such question about the same captives."""
    ids = tuple(who.id for who in concerned)
    for prompt in draft.now.prompts:
        if prompt.topic == ALARM and prompt.who in ids:
            ids = tuple(dict.fromkeys((*ids, *prompt.choices[0][1].targets)))
            draft.withdraw(prompt.who, ALARM)
    items = items_text(draft.rules, dict.fromkeys(item for who in caught for item in who.used))
    if caught:
        names = listed((sentence("{}", who) for who in caught), most=3)
        news = f"{names} {'is' if len(caught) == 1 else 'are'} caught" + (
            sentence(" with {}", items) if items else ""
        )
    else:
        news = "The alarm is raised"
    choices = [
        ("Secure them", Action(verb="put-back", targets=ids)),
        ("Let it go", Action(verb="let-it-go", targets=ids)),
    ]
    draft.ask((caught or concerned)[0], f"{news}. What do the captors do?", choices, ALARM)
    draft.stopped = draft.stopped or [f"{news}."]


def lie_low(draft: Draft, identifier: str) -> None:
    """Have a captive start nothing until dawn. That makes any pause of theirs needless."""
    if (pause := draft[identifier].pause) and pause.due <= draft.dawn():
        draft.remove_timer(identifier, pause)
    draft.mark(identifier, LYING_LOW, draft.dawn() - draft.now.clock)


def open_questions(encounter: Encounter) -> list[Prompt]:
    """List the open alarms and runs, before whose answer no captive starts anything."""
    return [prompt for prompt in encounter.prompts if prompt.topic in (ALARM, RUNNING)]
