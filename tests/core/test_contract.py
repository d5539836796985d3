"""What holds in every ruleset, over generated actions."""

from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from core.model.action import Action, amended
from core.model.encounter import Event, Watch
from core.model.errors import GaolerError, Refusal
from core.model.restraints import PLACES
from core.play.alarms import ALARM, RUNNING
from core.play.engine import apply
from core.play.getaway.intentions import Intentions
from core.play.getaway.ways import way_of
from core.play.history import History
from core.rules.changes.draft import Draft
from core.rules.equipment.gear import catalog
from core.rules.game import game_of
from core.rules.references import references, remapped
from core.rules.rota import with_rota
from core.rules.ruleset import SHIPPED
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.characters import row_of, view_of
from core.views.offers import lists as offer_lists
from core.views.offers.places import place_offers
from core.views.public import public_view
from core.views.report import gm_json, gm_text, players_json, players_text
from core.views.timers import agenda, timer_view
from tests import invented
from tests.own_games import OWN_GAMES, rules_named
from tests.scenes import play, scene

GAMES, STEPS = 6, 70


@pytest.fixture(params=[*SHIPPED, *OWN_GAMES, "cobwebs"])
def game(request, monkeypatch):
    invented.install(monkeypatch)
    return request.param


def opening(game, seed):
    random, rules = Random(seed), rules_named(game)
    encounter = scene(
        f"""
        ruleset: {game}
        characters:
          - {{name: Ada, hides: [{", ".join(item for item in rules.items if item != "key")}]}}
          - {{name: Bram, body: winged}}
          - {{name: Cleo, player: true}}
          - {{name: Mara, role: captor}}
          - {{name: Tobin, role: captor}}
        """,
        seed,
    )
    cast = {
        key: replace(
            who, stats={s.id: max(random.randint(5, 16) % s.most, s.least) for s in rules.tables.stats}
        )
        for key, who in encounter.characters.items()
    }
    watches = (Watch(who="mara", start=600, length=300, every=3600), Watch(who="tobin", start=90, length=45))
    watches += (Watch(who="tobin", start=1000, length=9000, reach="sight", bonus=-5),)
    events = (Event(when=400, note="A shout", do=("leave captives", "release Bram at=feet")),)
    encounter = replace(encounter, characters=cast)
    if seed % 3:
        encounter = play(encounter, "cell Pit", "confine Ada,Bram cell=Pit")
    return with_rota(encounter, watches, events) if seed % 2 else encounter


def any_value(random, encounter, field):
    match field.kind:
        case "choice":
            return random.choice([*field.choices])
        case "choices":
            return tuple(random.sample([*field.choices], min(len(field.choices), random.randint(0, 2))))
        case "character":
            return random.choice([*encounter.characters])
        case "characters":
            return (random.choice([*encounter.characters]),)
        case "cell":
            return random.choice(["", *encounter.cells])
        case "list":
            return ("a ring", "a book, signed")
        case "flag":
            return random.random() < 0.5
        case "integer":
            return random.randint(max(field.least, -2), min(field.most, 6 if field.id == "count" else 25))
        case "time":
            return random.choice(["06:00", "day 3 21:30"])
        case "duration":
            return random.choice([6, 45, 60, 600, 7200])
    return random.choice(["Bram", "post", "a {brace}", "<b>bold</b>"])


def any_action(random, encounter):
    """Mostly sensible play, with every verb and field turning up."""
    who, luck = random.choice([*encounter.characters][:4]), random.random()
    if encounter.prompts and random.random() < 0.3:
        return Action(verb="answer", args={"choice": random.randint(0, len(encounter.prompts[0].choices))})
    if luck > 0.92:
        tries = {"tries": random.choice(["always", "true", "false", "03:00"]), "runs": random.random() < 0.7}
        verb, args = random.choice([("set", tries), ("run", {"quietly": True}), ("run", {})])
        return Action(verb=verb, targets=(who,), args=args)
    if luck < 0.25:
        gear = random.choice([*catalog(encounter).values()])
        args = {"gear": gear.id, "at": random.choice(gear.places), "force": True}
        return Action(verb="bind", targets=(who,), args=args)
    if luck < 0.42:
        return Action(
            verb="wait", args=random.choice([{"next": True}, {"for": random.choice([5, 60, 900, 50000])}])
        )
    if luck < 0.6 and (
        open_now := offer_lists.attempts(encounter, [who]) + offer_lists.contests(encounter, [who])
    ):
        offer = random.choice(open_now)
        return random.choice([offer, *offer.rulings, *offer.variations]).action
    verbs = [verb for verb in game_of(encounter).verbs.values() if verb.group != "internal"]
    verb = random.choice([verb for verb in verbs if verb.id != "remove" or len(encounter.characters) > 4])
    fields = [
        f for f in verb.fields_in(encounter) if f.required or random.random() < (0.1 if f.rare else 0.3)
    ]
    targets = (who,) if verb.takes in ("characters", "anyone") else ()
    return Action(verb=verb.id, targets=targets, args={f.id: any_value(random, encounter, f) for f in fields})


@cache
def played(game):
    """Each game as the history that played it and the states that it passed through."""
    games = []
    for seed in range(GAMES):
        random, history = Random(seed), History(opening(game, seed))
        states = [history.present]
        for _ in range(STEPS):
            before, text = history.present, repr(history.present)
            try:
                history.do(any_action(random, before))
            except GaolerError as refusal:
                assert str(refusal), "a refusal gives its reason"
                assert history.present is before
            assert repr(before) == text, "no action changes a past state"
            states += [history.present] * (history.present is not before)
        games.append((history, states))
    return games


def states(game, every=1):
    return [state for _, passed in played(game) for state in passed[::every]]


def test_undoing_all_gives_the_start_and_redoing_all_the_end(game):
    for history, passed in played(game):
        assert len(passed) > STEPS // 3
        while history.undo_label:
            history.undo()
        assert history.present == passed[0]
        while history.redo_label:
            history.redo()
        assert history.present == passed[-1]


def test_the_generated_games_have_runs_alarms_and_chosen_moments():
    passed = [state for game in SHIPPED for state in states(game)]
    cast = [who for state in passed for who in state.characters.values()]
    assert {prompt.topic for state in passed for prompt in state.prompts} >= {ALARM, RUNNING}
    assert any(who.flight for who in cast) and any(who.chosen_moment for who in cast)


def test_save_then_load_is_equal(game):
    for state in states(game, every=3):
        assert read_encounter(write_encounter(state)) == state


UPHEAVALS = (
    *("mark {who} gone", "mark {who} gone 1h", "mark {who} dead", "clear {who} gone", "clear {who} dead"),
    *("mark {who} {state} public=no", "clear {who} {state}", "remove {who}", "add {who}", "wait 20 min"),
    *("cell {cell} key={who}", "cell {cell} remove", "cell {cell} rename=Vault", "shut {cell} force"),
    *("confine {who} cell={cell} force", "confine {who} cell={cell} force", "tether {who} Mara force"),
    "slip {who} result=success quietly now force",
    *("run {who} quietly", "guard {who} by=Mara", "answer 1", "answer 2"),
    "pick {who} at=door result=success quietly now force",
)


def test_the_dead_the_gone_and_cells_leave_nothing_dangling_and_always_reopen(game):
    emptied = 0
    for seed in range(GAMES):
        random = Random(seed)
        state = play(opening(game, seed), "cell Pit", "cell Cage")
        for _ in range(STEPS):
            command = random.choice(UPHEAVALS).format(
                who=random.choice(["Ada", "Bram", "Cleo", "Mara"]),
                cell=random.choice(["Pit", "Cage"]),
                state=random.choice([*rules_named(game).markable]),
            )
            try:
                is_usual = len(state.characters) > 3 and random.random() < 0.2
                after = (
                    apply(state, any_action(random, state)).encounter if is_usual else play(state, command)
                )
            except GaolerError as refusal:
                assert "no longer there" not in str(refusal), command
                continue
            emptied += any(
                who.absent and who.cell not in (None, *after.cells) for who in state.characters.values()
            )
            assert read_encounter(write_encounter(after)) == after, command
            state = after
    assert emptied


def test_every_state_can_be_shown(game):
    for state in states(game, every=4):
        assert gm_json(state)["clock"] == state.clock >= players_json(state)["clock"]
        assert gm_text(state) and players_text(state)
        assert all(timer_view(state, due).title for due in agenda(state, Intentions()))
        assert all(
            row_of(state, who).name == view_of(state, [key]).name for key, who in state.characters.items()
        )


def test_an_offer_is_accepted_exactly_when_it_is_enabled(game):
    seen = set()
    for state in states(game, every=9):
        for who in [*state.characters][:3]:
            view = view_of(state, [who])
            at_places = [place_offers(state, [who], place) for place in PLACES[:3]]
            verbs = [verb for verb in game_of(state).verbs.values() if verb.group == "captor"]
            every = [*view.attempts, *view.contests]
            every += [offer for verb in verbs for offer in offer_lists.captor_offers(state, [who], "", verb)]
            for offer in every + [offer for place in at_places for offer in place.worn + place.bindings]:
                seen.add(offer.allowed)
                if not offer.allowed:
                    with pytest.raises(Refusal) as refusal:
                        apply(state, offer.action)
                    assert refusal.value.reason == offer.reason
                elif not offer.incomplete:
                    assert apply(state, offer.action).label
    assert seen == {True, False}


def test_the_same_action_gives_the_same_dice(game):
    for state in states(game, every=10):
        wait = Action(verb="wait", args={"for": 3600})
        assert apply(state, wait) == apply(state, wait)


def waited(encounter, *moments):
    """Wait to each moment, going on past any early stop that is not for the table's dice."""
    for moment in moments:
        while encounter.clock < moment:
            before, encounter = encounter, play(encounter, f"wait {moment - encounter.clock}s")
            if before == encounter:
                break
    return replace(encounter, wait_until=None, secret_since=None)


def test_two_waits_equal_one(game):
    random = Random(0)
    for state in states(game, every=7):
        cast = {key: replace(who, rolls="app") for key, who in state.characters.items()}
        state, whole = replace(state, characters=cast), random.choice([100, 4000, 30000])
        cuts = sorted(state.clock + random.randint(1, whole) for _ in range(3))
        assert waited(state, *cuts, state.clock + whole) == waited(state, state.clock + whole)


def test_the_players_view_is_unchanged_by_any_secret(game):
    for state in states(game, every=5):
        cast = {
            key: replace(
                who, notes="SECRET", hides=(), name="SECRET" if who.alias else who.name, draws={}, streak=None
            )
            for key, who in state.characters.items()
        }
        other = replace(
            state, characters=cast, seed=0, title="SECRET", events=(Event(when=5, note="SECRET"),)
        )
        quiet = {
            key: replace(who, timers=tuple(t for t in who.timers if t.kind != "retry"))
            for key, who in cast.items()
        }
        other = replace(other, characters=quiet, prompts=(), log=tuple(e for e in state.log if not e.secret))
        assert public_view(other) == public_view(state)


def test_a_hidden_character_leaves_no_trace_for_the_players(game):
    for state in states(game, every=10):
        key = next(iter(state.characters))
        cast = {**state.characters, key: replace(state.characters[key], name="Quux", alias="", hidden=True)}
        assert "Quux" not in repr(public_view(replace(state, characters=cast)))


def rolled_offers(state):
    """Each offer to a captive whose dice the app throws now, and that can go either way."""
    for key, who in state.characters.items():
        for offer in (
            offer_lists.attempts(state, [key]) + offer_lists.contests(state, [key])
            if not who.table_rolls
            else ()
        ):
            if (
                offer.allowed
                and not (offer.asks_dice or offer.under_way or offer.lookout)
                and 0.1 < (offer.odds or 0) < 0.9
            ):
                yield offer


def test_the_dice_fall_as_often_as_the_odds_say(game, monkeypatch):
    trials, thrown, roll = 400, [], Draft.roll
    monkeypatch.setattr(Draft, "roll", lambda *args: thrown.append(roll(*args)) or thrown[-1])
    chosen = [(state, offer) for state in states(game, every=9) for offer in rolled_offers(state)][::7][:3]
    assert chosen
    for state, offer in chosen:
        thrown.clear()
        for seed in range(trials):
            apply(replace(state, seed=seed), amended(offer.action, now=True))
        won, odds = sum(outcome.success for outcome in thrown), offer.odds
        assert len(thrown) == trials
        assert won / trials == pytest.approx(odds, abs=4 * (odds * (1 - odds) / trials) ** 0.5)


def terms_of(starts):
    return {key: (way.action, way.odds, way.takes) for key, way in starts.items()}


def test_what_is_remembered_of_a_captive_is_what_the_whole_encounter_would_give(game):
    remembered, meant = Intentions(), 0
    for state in states(game):
        known = remembered.of_everyone(state).starts
        assert terms_of(known) == terms_of(Intentions().of_everyone(state).starts)
        for way in known.values():
            whole = way_of(state, way.action)
            assert (whole.objection, whole.odds, whole.takes) == (None, way.odds, way.takes)
        meant += len(known)
    assert meant or not rules_named(game).tables.odds


def test_every_id_in_a_character_is_listed_and_can_be_changed(game):
    seen = 0
    for state in states(game, every=2):
        for who in state.characters.values():
            text = msgspec.json.encode(replace(who, id="")).decode()
            held = {key for key in ("ada", "bram", "cleo", "mara", "tobin") if f'"{key}"' in text}
            assert held <= set(references(state, who))
            changed = msgspec.json.encode(replace(remapped(state, who, str.upper), id="")).decode()
            assert not any(f'"{key}"' in changed for key in held)
            seen += len(held)
    assert seen


def test_a_characters_restraints_have_ids_of_their_own(game):
    for state in states(game):
        for who in state.characters.values():
            ids = [restraint.id for restraint in (*who.restraints, *who.feigned)]
            assert all(ids) and len(set(ids)) == len(ids)
