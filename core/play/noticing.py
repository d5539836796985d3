"""Being noticed: the contest with a sentry, what a guard finds, and being caught."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.model.action import Action
from core.model.cells import Cell
from core.model.encounter import Character, Encounter, Prompt, Watch
from core.model.names import listed, sentence
from core.model.values import Value, Values
from core.play.concealment import reveal
from core.play.taking_back import keys_on, to_put_back
from core.rules.checks import Check, Outcome
from core.rules.contests import contest_check, noticing_contest, standing_figure
from core.rules.draft import Draft
from core.rules.guarding import (
    CAUGHT,
    CONCEALED,
    can_be_sentry,
    guards,
    has_something_to_hide,
    is_hiding,
    onlookers,
    sentries,
)
from core.rules.items import items_text
from core.rules.moves import Move
from core.rules.rota import covers

ABOUT_BEING_CAUGHT = "caught"  # the topic of these prompts
CATCHES = "{} catches {} trying to escape."
STANDS_OPEN = "The door of {} stands open."
_FINDS_LOOSE = "{} finds {} loose."
STEALTH_DICE = "stealth"  # the name under which a captive's rolls to keep quiet are counted
_PAST_ANY_ROLL = 10  # a total this far over a sentry's figure beats them even on a 20


class Lookout(NamedTuple):
    """The sentry who is hardest to get past, and the captive's roll against them."""

    sentry: Character
    check: Check


class Quiet(NamedTuple):
    """How the contest at the end of an attempt came out."""

    sentry: Character
    outcome: Outcome


def lookout_for(encounter: Encounter, worker: Character, *others: Character) -> Lookout | None:
    """None where nobody has them in sight, the game has no contest, or a guard is too near to fool."""
    posted = (
        [each for who in (worker, *others) for each in sentries(encounter, who)] if encounter.on_watch else []
    )
    if not posted or (contest := noticing_contest(encounter)) is None:
        return None
    if any(guards(encounter, who) for who in (worker, *others)):
        return None
    figures = [(standing_figure(encounter, contest, sentry) + bonus, sentry) for sentry, bonus in posted]
    figure, sentry = max(figures, key=lambda each: each[0])
    return Lookout(sentry, contest_check(encounter, contest, worker, figure))


def keep_quiet(draft: Draft, worker: Character, lookout: Lookout, called: int | None = None) -> Outcome:
    """Roll against the sentry, unless the player has called a total."""
    if called is not None:
        outcome = lookout.check.given({"total": called})
    elif lookout.check.odds == 1:  # no dice are thrown for it, so a long wait can still be skipped
        outcome = lookout.check.rolled(1)
    else:
        outcome = draft.roll(worker.id, STEALTH_DICE, lookout.check)
    assert outcome
    return replace(outcome, detail=f"Keeping quiet, {outcome.detail}")


def second_look(sentry: Character, who: Character, outcome: Outcome, **args: Value) -> tuple[str, Action]:
    """The choice to let a player roll for their sentry, in place of the standing figure."""
    total = outcome.total or 0
    action = Action(verb="notice", targets=(who.id,), args={"by": sentry.id, "against": total, **args})
    return f"Let {sentry.name} roll to beat {total}", action


def catch(
    draft: Draft, identifier: str, *, more: Iterable[tuple[str, Action]] = (), using: tuple[str, ...] = ()
) -> None:
    """Mark them caught, and ask the GM what comes of it.

    `more` are further choices, and `using` the hidden items that they were caught with.
    """
    who = draft[identifier]
    draft.mark(identifier, CAUGHT)
    cell = draft.now.cell_of(who)
    if who.came_off or (cell and cell.open):  # which makes the captors look for their keys
        using = tuple(dict.fromkeys((*using, *keys_on(draft.now, who))))
    if to_put_back(draft.now, who):
        remedy, and_take = "Put back what came off", "Put back, and take"
    elif cell and cell.open and not cell.broken:
        remedy, and_take = "Shut the door", "Shut the door, and take"
    else:
        remedy, and_take = "They stay caught", "Take"
    put_back, let_go = (Action(verb=verb, targets=(who.id,)) for verb in ("put-back", "let-it-go"))
    choices = [(remedy, put_back), ("Let it go", let_go), *more]
    question = sentence("{} is caught. What do the captors do?", who)
    if using:
        items = items_text(draft.rules, using)
        question = sentence("{} is caught with {}. What do the captors do?", who, items)
        what = listed(draft.rules.items[item].lower().split()[-1] for item in using)  # to fit a button
        choices.append((f"{and_take} the {what}", replace(put_back, args={"take": using})))
    draft.withdraw(who.id, ABOUT_BEING_CAUGHT)
    draft.ask(who, question, choices, ABOUT_BEING_CAUGHT)


def make_known(draft: Draft, identifier: str, finder: Character | None, on: str = "") -> None:
    """Let captors and players alike know of all that this captive has got open, and of their open door.

    Caught at work `on` someone in another cell, they give away that door, and their own only if watched.
    """
    who, fellow = draft[identifier], draft.now.find(on)
    show_bonds(draft, identifier)
    behind = [fellow] if fellow and fellow.cell != who.cell else []
    if not behind or onlookers(draft.now, who):
        behind.append(who)
    for each in behind:
        if cell := find_door(draft, each.id, finder):
            _look_inside(draft, cell, finder, identifier)


def show_bonds(draft: Draft, identifier: str) -> None:
    """Let everyone know which of their bonds are off."""
    if is_hiding(draft[identifier]):
        reveal(draft, identifier, announce=False)
    if draft[identifier].unnoticed:
        draft.change(identifier, unnoticed=False)


def find_door(draft: Draft, identifier: str, finder: Character | None) -> Cell | None:
    """Tell of their door if it is open in secret, and return the cell if the captors did not know."""
    cell = draft.now.cell_of(draft[identifier])
    if not (cell and (cell.feigned or cell.unnoticed)):
        return None
    draft.change_cell(replace(cell, feigned=False, unnoticed=False))
    if cell.unnoticed:
        draft.discover("{} finds the door of {} open.", finder or "Someone", cell.name)
    if cell.feigned and (not cell.unnoticed or (finder and finder.hidden)):  # the players have read nothing
        draft.say(STANDS_OPEN, cell.name, kind="escape", weight="notable")
    return cell if cell.unnoticed else None


def _look_inside(draft: Draft, cell: Cell, finder: Character | None, found: str) -> None:
    """Find all who are loose behind an open door, but for the one who is `found` already."""
    for who in draft.now.occupants(cell):
        if who.id == found or who.absent or not draft.now.is_loose(who):
            continue
        if has_something_to_hide(who):
            find_out(draft, who.id, finder)
        elif who.role == "captive":
            draft.discover(_FINDS_LOOSE, finder or "Someone", who)


def has_got_something_open(encounter: Encounter, who: Character) -> bool:
    """Whether there is anything about them for a guard to find."""
    return has_something_to_hide(who) or bool(who.cell and encounter.cells[who.cell].unnoticed)


def find_out(draft: Draft, identifier: str, finder: Character | None, *, catches: bool = True) -> None:
    """Someone finds what a captive has got open. That stops a wait, and catches one who is not yet loose.

    One who is loose has yet to be retaken, so what came off them is remembered.
    """
    who, found_by = draft[identifier], finder or "Someone"
    loose = draft.now.is_loose(who)
    show_bonds(draft, identifier)
    if CAUGHT not in who.states:
        draft.withdraw(identifier, ABOUT_BEING_CAUGHT)  # whether a sentry noticed no longer matters
    opened = find_door(draft, identifier, finder)
    if loose and (has_something_to_hide(who) or (opened and who.role == "captive" and not who.absent)):
        draft.discover(_FINDS_LOOSE, found_by, who)
    elif is_hiding(who) or (who.unnoticed and who.came_off):
        draft.discover("{} finds that {} has got a bond off.", found_by, who)
    if not loose and has_something_to_hide(who):
        if catches:
            catch(draft, identifier)
        else:
            draft.change(identifier, came_off=())
    if opened:
        _look_inside(draft, opened, finder, identifier)


def look_around(draft: Draft, identifier: str) -> None:
    """A guard within reach finds everything. With no contest, a sentry sees all that is not concealed."""
    now, who = draft.now, draft[identifier]
    if not has_got_something_open(now, who):
        return
    if near := guards(now, who):
        find_out(draft, identifier, near[0])
    elif CONCEALED not in who.states and (watching := sentries(now, who)) and not noticing_contest(now):
        find_out(draft, identifier, watching[0][0], catches=False)


def resume_watches(draft: Draft, before: Character) -> None:
    """A sentry who comes round, or is let go, looks about as if their watch were beginning."""
    now, sentry = draft.now, draft[before.id]
    watches = [watch for watch in now.on_watch if watch.who == sentry.id and watch.reach == "sight"]
    if watches and can_be_sentry(now, sentry) and not can_be_sentry(now, before):
        for watch in watches:
            take_up_watch(draft, watch, [who for who in now.characters.values() if covers(watch, who)])


def take_up_watch(draft: Draft, watch: Watch, watched: Sequence[Character]) -> None:
    """A sentry who comes on watch gets one contest against each captive who has something to hide.

    An open door with no such captive behind it gets one too, against the first who is.
    """
    contested = {who.cell for who in watched if has_something_to_hide(who)}
    for who in (draft[each.id] for each in watched):
        hides = (
            has_something_to_hide(who) if who.cell in contested else has_got_something_open(draft.now, who)
        )
        if hides and not guards(draft.now, who):
            contested.add(who.cell)
            _look_over(draft, watch, who)


def _look_over(draft: Draft, watch: Watch, who: Character) -> None:
    if (lookout := lookout_for(replace(draft.now, on_watch=(watch,)), who)) is None:
        return
    outcome, cell = keep_quiet(draft, who, lookout), draft.now.cell_of(who)
    door = f" and the door of {cell.name}" if cell and cell.unnoticed else ""
    line = "{} takes a look at {}{}, and notices nothing." if outcome.success else "{} takes a look at {}{}."
    if lookout.check.odds < 1 or draft.now.clock == watch.start:  # a foregone one is told only once
        draft.say(line, lookout.sentry, who, door, outcome=outcome, secret=True, kind="watch")
    if not outcome.success:
        find_out(draft, who.id, lookout.sentry)


def sneak(
    draft: Draft, move: Move, worker: Character, attempt: Action, using: tuple[str, ...]
) -> Quiet | None:
    """Play the contest at the end of a quiet attempt, if there is one. On a miss the worker is caught."""
    if (lookout := lookout_for(draft.now, worker, move.who)) is None:
        return None
    sentry, called = lookout.sentry, move.given.number("stealth") if move.given.has("stealth") else None
    outcome = keep_quiet(draft, worker, lookout, called)
    if outcome.success:
        return Quiet(sentry, outcome)
    if using:
        outcome = replace(outcome, detail=f"{outcome.detail} · using {items_text(draft.rules, using)}")
    # Where a player may yet roll for the sentry, the players learn nothing until the GM has chosen.
    draft.interrupt(CATCHES, sentry, worker, kind="escape", outcome=outcome, secret=sentry.player)
    if sentry.player:
        foiled: dict[str, Value] = {
            "doing": attempt.verb,
            "on": move.who.id,
            "at": attempt.args["at"],
            "gear": attempt.args["gear"],
            **({"take": using} if using else {}),
        }
        catch(draft, worker.id, more=[second_look(sentry, worker, outcome, **foiled)], using=using)
    else:
        make_known(draft, worker.id, sentry, move.who.id)
        catch(draft, worker.id, using=using)
    return Quiet(sentry, outcome)


def offer_a_second_look(draft: Draft, quiet: Quiet, who: Character) -> None:
    """After an escape that a player's sentry missed, offer to let that player roll."""
    sentry, outcome = quiet
    if sentry.player and outcome.margin < _PAST_ANY_ROLL:
        choices = [("It goes unnoticed", Action(verb="answer")), second_look(sentry, who, outcome)]
        draft.withdraw(who.id, ABOUT_BEING_CAUGHT)
        draft.ask(
            who, sentence("Does {} notice what {} has got open?", sentry, who), choices, ABOUT_BEING_CAUGHT
        )


def lapse_second_looks(draft: Draft) -> None:
    """Once time passes, it is too late for a sentry's player to roll, and the figure stands."""
    for prompt in draft.now.prompts:
        if look := _second_look_in(prompt):
            draft.withdraw(prompt.who, ABOUT_BEING_CAUGHT)
            if CAUGHT in draft[prompt.who].states:
                waive_second_look(draft, prompt)
                catch(draft, prompt.who, using=tuple(Values(look.args).words("take")))


def waive_second_look(draft: Draft, prompt: Prompt) -> None:
    """If this prompt offered a sentry's player a roll, tell what was held back for it."""
    if look := _second_look_in(prompt):
        given = Values(look.args)
        make_known(draft, prompt.who, draft.now.find(given.text("by")), given.text("on"))


def _second_look_in(prompt: Prompt) -> Action | None:
    looks = (action for _, action in prompt.choices if action.verb == "notice")
    return next(looks, None) if prompt.topic == ABOUT_BEING_CAUGHT else None
