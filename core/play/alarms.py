"""The alarm: whatever a watcher notices, they then find all that their captives have got open."""

from collections.abc import Container, Sequence

from core.model.action import Action
from core.model.encounter import Character, Encounter, Prompt
from core.model.names import listed, sentence
from core.play.revealing import find_out
from core.rules import rota
from core.rules.changes.draft import Alarm, Draft, Stop
from core.rules.equipment.items import KEY, items_text, tools_of
from core.rules.guarding import CAUGHT, LYING_LOW

ALARM, RUNNING = "caught", "running"  # the topics of the questions that passing time answers
CATCHES = "{} catches {} trying to escape."
CATCHES_HELPER = "{} catches {} trying to free {}."


def sound_alarms(draft: Draft) -> None:
    """Tell all that was found, and ask one question for all concerned, however many alarms there were."""
    alarms, draft.alarms = draft.alarms, []
    if not alarms:
        return
    concerned = _concerned(draft.now, alarms)
    at_work = {alarm.about[0] for alarm in alarms if alarm.at_work}
    present = (who for who in concerned if not who.absent)
    caught = [who for who in present if who.id in at_work or _is_found_out(draft.now, who)]
    for watcher in dict.fromkeys(alarm.watcher for alarm in alarms):
        own = [alarm for alarm in alarms if alarm.watcher == watcher]
        find_out(draft, _concerned(draft.now, own), draft.now.find(watcher), already_told=at_work)
    for who in concerned:
        if who.effort and who.effort.automatic:
            draft.end_effort(who.id)
        draft.change(who.id, got_past=(), stealth_total=0)
        draft.withdraw(who.id, RUNNING)
    for who in caught:
        draft.mark(who.id, CAUGHT)
    if concerned:
        news = _ask(draft, [who.id for who in concerned], at_work)
        draft.stopped = draft.stopped or [Stop(news, asked=True)]


def _concerned(encounter: Encounter, alarms: Sequence[Alarm]) -> list[Character]:
    """List those who were noticed, their cellmates, and all who are in the watchers' charge."""
    watchers = {alarm.watcher for alarm in alarms}
    watches = [watch for watch in encounter.on_watch if watch.who in watchers]
    noticed = {key for alarm in alarms for key in alarm.about}
    cells = {cell for alarm in alarms for cell in alarm.cells}

    def is_concerned(who: Character) -> bool:
        in_charge = who.guard in watchers or any(rota.is_over(watch, who) for watch in watches)
        return who.id in noticed or (who.role == "captive" and (in_charge or who.cell in cells))

    return [who for who in encounter.characters.values() if is_concerned(who)]


def _is_found_out(encounter: Encounter, who: Character) -> bool:
    """Whether this captive is found to be escaping. One who is bound is not blamed for an open door."""
    cell = encounter.cell_of(who)
    behind_open_door = bool(cell and cell.unnoticed) and encounter.is_loose(who)
    return who.unnoticed or bool(who.used) or behind_open_door


def _ask(draft: Draft, concerned: Sequence[str], at_work: Container[str] = ()) -> str:
    """Ask the GM what the captors do, in one question with any open alarm about them. Return the news."""
    ids = tuple(concerned)
    for prompt in draft.now.prompts:
        if prompt.topic == ALARM and not set(ids).isdisjoint(_about(prompt)):
            ids = tuple(dict.fromkeys((*ids, *_about(prompt))))
            draft.withdraw(prompt.who, ALARM)
    caught = [draft[key] for key in ids if CAUGHT in draft[key].states]
    news = _news(draft, sorted(caught, key=lambda who: who.id not in at_work))
    choices = _choices(draft.now, ids)
    about = caught[0].id if caught else ids[0]
    question = Prompt(who=about, text=f"{news} What do the captors do?", choices=choices, topic=ALARM)
    draft.set(prompts=(*draft.now.prompts, question))
    return news


def _choices(encounter: Encounter, ids: tuple[str, ...]) -> tuple[tuple[str, Action], ...]:
    """Return an alarm's answers. If all are gone, there is at most a door to shut."""
    put_back, let_it_go = Action(verb="put-back", targets=ids), Action(verb="let-it-go", targets=ids)
    cast = [encounter.characters[key] for key in ids]
    if not all(who.absent for who in cast):
        return ("Secure them", put_back), ("Let it go", let_it_go)
    if doors := {cell.id: cell for cell in map(encounter.cell_of, cast) if cell and cell.open}:
        does = "Mend and shut" if any(cell.broken for cell in doors.values()) else "Shut"
        return (f"{does} the door{'s' if len(doors) > 1 else ''}", put_back), ("Let it go", let_it_go)
    return (("Let it go", let_it_go),)


def _about(prompt: Prompt) -> tuple[str, ...]:
    return (prompt.who, *(key for _, action in prompt.choices for key in action.targets))


def _news(draft: Draft, caught: Sequence[Character]) -> str:
    if not caught:
        return "The alarm is raised."
    names = listed((sentence("{}", who) for who in caught), most=3)
    kept = [(who, [i for i in who.used if i in (KEY, *tools_of(draft.rules, who))]) for who in caught]
    tools = [(who, items_text(draft.rules, items)) for who, items in kept if items]
    if len(caught) == 1:
        return f"{names} is caught{''.join(sentence(' with {}', items) for _, items in tools)}."
    return f"{names} are caught{''.join(sentence(', {} with {}', *each) for each in tools[:3])}."


def leave_out_of_alarms(draft: Draft, leaving: Container[str]) -> None:
    """Let each open alarm go on without these characters, for whoever else it concerns."""
    for prompt in draft.now.prompts:
        if prompt.topic == ALARM and any(key in leaving for key in _about(prompt)):
            draft.withdraw(prompt.who, ALARM)
            if others := [key for key in dict.fromkeys(_about(prompt)) if key not in leaving]:
                _ask(draft, others)


def lie_low(draft: Draft, identifier: str) -> None:
    """Have a captive start nothing until dawn. That makes any pause of theirs needless."""
    if (pause := draft[identifier].pause) and pause.due <= draft.dawn():
        draft.remove_timer(identifier, pause)
    draft.mark(identifier, LYING_LOW, draft.dawn() - draft.now.clock)


def open_questions(encounter: Encounter) -> list[Prompt]:
    """List the open alarms and runs, before whose answer no captive starts anything."""
    return [prompt for prompt in encounter.prompts if prompt.topic in (ALARM, RUNNING)]
