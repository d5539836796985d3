"""Verbs for running off, and for what follows when an escape is found out."""

from collections.abc import Iterable
from functools import partial

from core.model.breaches import Breach
from core.model.encounter import GONE, Character, Encounter
from core.model.errors import Refusal
from core.model.restraints import DOOR
from core.model.words import options_of
from core.play.alarms import CATCHES, RUNNING, lie_low
from core.play.revealing import find_out, is_before_a_player, reveal, reveal_door
from core.play.running import GETS_AWAY, ask_about_running, players_who_may_roll
from core.play.taking_back import at_loose_ends, bind_again, door_to_shut
from core.play.verbs.belongings import seize
from core.play.verbs.cells import shut
from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Outcome
from core.rules.fields import Field
from core.rules.guarding import CAUGHT, default_captor, onlookers, sentries
from core.rules.keeping import can_run, is_kept_by_a_state, what_keeps
from core.rules.moves import BY, QUIETLY, STEALTH, Move, Plan, Verb
from core.rules.ruleset import rules_of
from core.rules.secrets import own_secrets


def _run(move: Move) -> Plan:
    who = move.who
    move.require(who, "anything")
    if obstacles := what_keeps(move.encounter, who):
        move.add_objection("kept", f"{who.name} is kept by the {obstacles[0].noun}.")
    elif is_kept_by_a_state(move.encounter, who):
        move.add_objection("kept", f"{who.name} is in no state to run.")

    def ask(draft: Draft, outcome: Outcome) -> None:
        ask_about_running(draft, draft[who.id], outcome)

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if players_who_may_roll(draft.now, draft[who.id]) and not move.objections:
            ask(draft, outcome)
        else:  # the GM who commands it has had their say
            _get_away(draft, draft[who.id], outcome)

    return Plan(title="Run", resolve=resolve, unbidden=ask, takes=move.round, escaping=True)


def _get_away(draft: Draft, who: Character, outcome: Outcome | None = None) -> None:
    seen = not who.hidden and is_before_a_player(draft.now, who)
    flight = Breach(known_to="players" if who.player or seen else "nobody")
    if seen:
        reveal(draft, who.id)
    if not flight.secret and (cell := draft.now.cell_of(who)):
        reveal_door(draft, cell)
    draft.change(who.id, breaches=(*draft[who.id].breaches, flight))
    draft.mark(who.id, GONE)
    draft.say(GETS_AWAY, who, outcome=outcome, secret=flight.secret, kind="escape", weight="notable")


def _letting_go(move: Move) -> Plan:
    if move.who.absent or not can_run(move.encounter, move.who):
        raise Refusal(f"{move.who.name} can no longer run.")
    return Plan(title="Get away", resolve=lambda draft, _: _get_away(draft, move.who))


def _notice(move: Move) -> Plan:
    """Plan a sentry's own roll, which must beat the total that the captive made to keep quiet."""
    who, sentry, contest = move.who, move.actor, move.rules.tables.noticing
    if not (sentry and contest):
        raise Refusal("There is no watcher to roll.")
    move.need("against", "what the captive made")
    skill = max(contest.against, key=partial(move.stat, sentry))

    def resolve(draft: Draft, outcome: Outcome) -> None:
        draft.withdraw(who.id, RUNNING)
        if outcome.success:
            draft.say(CATCHES, sentry, who, outcome=outcome, weight="notable")
            draft.raise_alarm(sentry, who, at_work=True)
            return
        draft.say("{} notices nothing.", sentry, outcome=outcome, secret=True)
        if move.given.flag("running") and can_run(draft.now, who):
            _get_away(draft, who)

    posted = (bonus for watcher, bonus in sentries(move.encounter, who) if watcher is sentry)
    roll, title = move.rules.tables.roll, move.rules.stats[skill].title
    check = roll.check(title, move.stat(sentry, skill), roll.target_for(move.given.number("against") + 1))
    check = check.plus(max(posted, default=0), "this watch")
    check = move.rules.hampered(move.encounter, sentry, skill, check)
    return Plan(title=f"{sentry.name} keeps watch", resolve=resolve, check=check)


def _reveal(move: Move) -> Plan:
    who, cell = move.who, move.encounter.cell_of(move.who)
    door = cell if cell and cell.feigned and move.given.text("what") != "bonds" else None
    own = own_secrets(who) and move.given.text("what") != DOOR
    if not (own or door):
        raise Refusal(f"{who.name} has nothing that is kept from the players.")

    def resolve(draft: Draft, _: Outcome) -> None:
        if door:
            reveal_door(draft, door)
        if own:
            reveal(draft, who.id)
            line = "{} is gone." if who.flight else "{} throws off the bonds that only seemed to hold."
            draft.say(line, who, secret=who.absent and not who.flight, kind="escape", weight="notable")

    return Plan(title="Show the players", resolve=resolve)


def _put_back(move: Move) -> Plan:
    named = [move.character(key) for key in move.targets]
    retaken, found = move.given.flag("retaken"), [*named, *at_loose_ends(move.encounter, named)]
    captives = named if retaken else found  # after a chase, each is retaken by themselves

    def nearest(who: Character) -> Character | None:
        return next(iter(onlookers(move.encounter, who)), None) or default_captor(move.encounter, who)

    def resolve(draft: Draft, _: Outcome) -> None:
        find_out(draft, found, nearest(move.who))
        for who in captives:
            if retaken and GONE in who.states:
                draft.clear(who.id, GONE)
                draft.say("{} is brought back.", who, kind="custody", weight="notable")
        present = [who.id for who in captives if not draft[who.id].absent]
        for key in present:
            who = draft[key]
            seize(draft, who, (*who.used, *move.given.words("take")), nearest(who))
            draft.change(key, used=())
            lie_low(draft, key)
        bind_again(draft, present)
        for who in captives:
            if who.role == "captive" and who.will_try and who.id in present:
                draft.say("{} will lie low until dawn.", who, secret=True)
        for who in captives:
            if cell := door_to_shut(draft.now, draft[who.id], retaken=retaken):
                shut(draft, cell)

    return Plan(title="Put back what came off" if retaken else "Secure them", resolve=resolve)


def _let_it_go(move: Move) -> Plan:
    def resolve(draft: Draft, _: Outcome) -> None:
        for key in move.targets:
            draft.clear(key, CAUGHT)
            draft.change(key, used=())
        draft.say("The captors let it go.", secret=True)

    return Plan(title="Let it go", resolve=resolve)


def _items_to_take(encounter: Encounter) -> Iterable[Field]:
    return [Field(id="take", kind="choices", choices=rules_of(encounter).items, rare=True)]


REVEAL = Verb(
    id="reveal",
    label="Show the players",
    help="Show the players an escape that nobody saw",
    plan=_reveal,
    logs_as="escape",
    fields=(Field(id="what", kind="choice", choices=options_of("bonds", DOOR), rare=True),),
)
VERBS = (
    Verb(
        id="run",
        label="Run",
        help="Make off, once nothing keeps them",
        plan=_run,
        fields=(QUIETLY, STEALTH),
        group="escape",
        variations=({"quietly": True},),
    ),
    Verb(id="get-away", label="Get away", help="Be gone", plan=_letting_go, group="internal"),
    Verb(
        id="notice",
        label="Notice",
        help="A watcher rolls against the total of a captive who works quietly",
        plan=_notice,
        logs_as="escape",
        fields=(
            BY,
            Field(id="against", kind="integer"),
            Field(id="running", label="They get away if it fails", kind="flag", rare=True),
            *ROLL_FIELDS,
        ),
    ),
    REVEAL,
    Verb(
        id="put-back",
        label="Secure them",
        help="Bind and shut in again",
        plan=_put_back,
        fields=(Field(id="retaken", kind="flag"),),
        more=_items_to_take,
        group="internal",
        logs_as="bonds",
        together=True,
    ),
    Verb(
        id="let-it-go",
        label="Let it go",
        help="Take no notice",
        plan=_let_it_go,
        group="internal",
        logs_as="escape",
        together=True,
    ),
)
