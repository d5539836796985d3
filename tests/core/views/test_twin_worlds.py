"""Two worlds that differ only in a secret look the same to the players, whichever verb comes next."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from core.model.action import Action
from core.model.errors import GaolerError
from core.play.engine import apply
from core.rules.equipment.gear import is_door
from core.rules.guarding import guards
from core.rules.ruleset import SHIPPED, ruleset
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.paper.handouts import players_sheet
from core.views.public import public_view
from core.views.report import players_json
from tests.scenes import play, scene, sit_out

VALUES = {"duration": 60, "integer": 3, "text": "a post", "time": "00:00"}


def uses(encounter, targets, **args):
    """Every verb, with each choice of what it needs, as a success and as a failure."""
    for verb in ruleset(encounter.ruleset).verbs.values():
        fields = {field.id: field for field in verb.fields_in(encounter)}
        if verb.group == "internal" or not fields.keys() >= args.keys():
            continue
        usual = ("state", "for", "damage", "result", "intent")
        needed = [f for f in fields.values() if f.required or f.id in usual]
        options = [
            [(word,) for word in f.choices]
            if f.kind == "choices"
            else list(f.choices) or [VALUES.get(f.kind, "")]
            for f in needed
        ]
        for values in product(*options):
            given = {field.id: value for field, value in zip(needed, values, strict=True)}
            whom = targets if verb.takes in ("characters", "anyone") else ()
            yield Action(verb=verb.id, targets=whom, args={**given, **args, "force": True})


def after(encounter, action):
    try:
        return apply(encounter, action).encounter
    except GaolerError:
        return encounter


def seen(encounter):
    return public_view(encounter), players_json(encounter), players_sheet(encounter)


@pytest.mark.parametrize("game", SHIPPED)
def test_nothing_that_a_hidden_character_does_is_in_the_players_log(game):
    cell = scene(
        f"""
        ruleset: {game}
        characters:
          - {{name: Vex, player: yes, hides: key, restraints: {{gear: rope, at: hands}}, tether: post}}
          - {{name: Shade, role: captor, hidden: yes, hides: key}}
        """
    )
    logged = set()
    for action in uses(cell, ("vex",), by="shade"):
        done = after(cell, action)
        logged.update([action.verb] if done.log else [])
        assert public_view(done).log == (), action
        assert public_view(play(done, "set Shade hidden=no")).log == (), action
    assert logged >= {"search", "bind", "release", "strike", "guard", "mark", "tether", "untether", "give"}


def test_a_hidden_captor_who_acts_by_default_or_helps_is_unseen_too():
    cell = scene(
        """
        ruleset: srd35
        characters:
          - {name: Vex, player: yes, restraints: {gear: rope, at: hands}}
          - {name: Shade, role: captor, hidden: yes}
        events: {when: 3h, do: search Vex}
        """
    )
    for commands in (["search Vex"], ["wait 8h"], ["slip Vex help=Shade"], ["burst Vex help=Shade roll=1"]):
        assert public_view(play(cell, *commands)) == public_view(cell), commands


CHAIN_GANG = """
ruleset: legends
characters:
  - {name: Ysolde, tries: no, states: willing, restraints: {gear: rope, at: hands}}
  - name: Pia
    player: yes
    states: willing
    restraints: [{gear: rope, at: hands}, {gear: shackles, at: feet}]
  - {name: Cade, role: other}
"""


def twins(tether):
    gang = play(scene(CHAIN_GANG), tether, "bind Pia gag")
    return [play(gang, f"slip Ysolde {result}", "wait 1 min") for result in ("success margin=10", "failure")]


@pytest.mark.parametrize("tether", ["tether Pia Ysolde", "tether Ysolde Pia"])
@pytest.mark.parametrize("target", ["pia", "cade", "ysolde"])
def test_no_verb_tells_a_concealed_escape_from_a_failure_on_screen_or_paper(tether, target):
    free, held = twins(tether)
    assert seen(free) == seen(held)
    for action in uses(free, (target,)):
        its_own_act = ruleset("legends").verbs[action.verb].group in ("escape", "captive")
        ends_it = (
            action.verb in ("guard", "clear", "reveal")
            or its_own_act
            or action.args.get("state") in ("concealed", "gone")
        )
        if not (target == "ysolde" and ends_it):
            action = (
                replace(action, args={**action.args, "name": "Newcomer"}) if action.verb == "add" else action
            )
            assert seen(after(free, action)) == seen(after(held, action)), action


def jail(game, seed):
    """Captives with the means to get out, and a player who is outside their cell."""
    random, rules = Random(seed), ruleset(game)
    jailed = play(
        scene(
            f"ruleset: {game}\ncharacters: [{{name: Mott, role: captor}}, {{name: Pia, player: yes}}]", seed
        ),
        "cell Pit door=iron-door",
        "add Ann, Bob, Cy",
        "confine Ann,Bob cell=Pit",
    )
    for name in ("Ann", "Bob", "Cy"):
        for gear in random.sample([gear for gear in rules.gear.values() if not is_door(gear)], 2):
            with suppress(GaolerError):
                jailed = play(jailed, f"bind {name} {gear.id} force")
        jailed = play(jailed, f"set {name} hides={random.choice(['key', 'knife'])}")
    return play(jailed, "tether Cy post force", "leave captives") if seed % 2 else jailed


@pytest.mark.parametrize("game", [game for game in SHIPPED if ruleset(game).tables.odds])
def test_a_night_of_unseen_escapes_looks_like_one_when_nobody_stirred(game):
    stirred = ran = 0
    for seed in range(12):
        dusk = jail(game, seed)
        busy, still = sit_out(dusk, "2h"), sit_out(play(dusk, "set Ann,Bob,Cy tries=no"), "2h")
        stirred += busy.cells["pit"].feigned and any(who.feigned for who in busy.characters.values())
        ran += any(who.flight for who in busy.characters.values())
        assert seen(busy) == seen(still), seed
        for action in uses(busy, ("pia",)):
            quiet = after(still, action)
            finds_it = action.verb in ("reveal", "shut", "run") or guards(
                quiet, quiet.find("pia") or dusk.characters["pia"]
            )
            # The players' clock stands still at a secret stop, until the GM goes on.
            stirring = sit_out(busy, "1 min") if action.verb == "wait" else after(busy, action)
            assert finds_it or seen(stirring) == seen(quiet), (seed, action)
    assert stirred and ran


def test_no_verb_on_another_tells_that_a_captive_has_run():
    gang = play(scene(CHAIN_GANG), "tether Pia Ysolde", "mark Ysolde stunned 1 min", "wait 2 min")
    stayed = play(gang, "slip Ysolde failure now")
    ran = play(gang, "slip Ysolde success margin=10 now", "run Ysolde")
    assert ran.characters["ysolde"].absent and seen(ran) == seen(stayed)
    for action in (*uses(ran, ("pia",)), *uses(ran, ("cade",))):
        if action.verb != "add":
            assert seen(after(ran, action)) == seen(after(stayed, action)), action


@pytest.mark.parametrize("tie", ["tether Pia Ysolde", "tether Ysolde Pia", "mark Ysolde pinned by=Cade"])
def test_one_who_is_marked_gone_in_secret_drops_nothing_until_it_is_shown(tie):
    gang = play(scene(CHAIN_GANG), tie)
    gone = play(gang, "mark Ysolde gone public=no")
    assert public_view(gone) == public_view(gang)
    assert not any(who.worn("tether") for who in gone.characters.values())
    shown, plain = play(gone, "mark Ysolde gone public=yes"), play(gang, "mark Ysolde gone")
    assert public_view(shown).characters == public_view(plain).characters


def ward(game):
    return scene(
        f"""
        ruleset: {game}
        cells: [{{name: Pen}}, {{name: Oubliette, open: yes, breach: {{known-to: players}}}}]
        characters:
          - {{name: Pia, player: yes, cell: Pen, restraints: {{gear: rope, at: hands}}}}
          - {{name: Ilse, tries: no, cell: Pen, restraints: {{gear: rope, at: hands}}}}
          - {{name: King, hidden: yes, tries: no, cell: Oubliette}}
          - {{name: Mott, role: captor}}
        """
    )


@pytest.mark.parametrize("game", SHIPPED)
@pytest.mark.parametrize("name", ["Pia", "Ilse", "Mott"])
def test_a_secret_state_and_its_effects_never_show_from_its_start_to_its_end(game, name):
    well, rules = ward(game), ruleset(game)
    now, later = seen(well), seen(sit_out(well, "2 min"))
    for state in (word for word in (*rules.markable, *rules.levels) if not rules.state(word).secret):
        timed = "" if state in rules.levels else "for=1 min"
        ill = play(well, f"mark {name} state={state} {timed} public=no force")
        assert read_encounter(write_encounter(ill)) == ill, state
        assert seen(ill) == now, state
        assert seen(sit_out(ill, "2 min")) == later, state
        cured = after(ill, Action(verb="clear", targets=(name.lower(),), args={"state": state}))
        assert seen(cured) == now, state
        assert state not in cured.characters[name.lower()].secret_states


def test_no_verb_tells_a_secret_poison_from_none():
    well = ward("srd51")
    ill = play(well, "mark Pia poisoned public=no")
    for action in uses(well, ("pia",)):
        if action.args.get("state") != "poisoned":
            assert seen(after(ill, action)) == seen(after(well, action)), action


def test_a_secret_state_stays_secret_until_it_is_shown_and_keeps_its_timer():
    ill = play(ward("srd51"), "mark Ilse poisoned 1 min public=no", "mark Ilse poisoned 1h")
    assert seen(ill) == seen(ward("srd51"))
    shown = play(ill, "mark Ilse poisoned public=yes")
    assert "poisoned" in public_view(shown).characters[1].states
    assert shown.characters["ilse"].timers == ill.characters["ilse"].timers


def test_a_file_can_give_a_secret_state():
    ill = scene("ruleset: srd51\ncharacters: {name: Ilse, secret-states: poisoned}")
    assert ill.characters["ilse"].states == ("poisoned",)
    assert seen(ill) == seen(scene("ruleset: srd51\ncharacters: {name: Ilse}"))


@pytest.mark.parametrize("game", SHIPPED)
def test_no_verb_names_a_cell_that_the_players_know_nothing_of(game):
    start, named = ward(game), 0
    at_the_door = (action for action in uses(start, ("king",), at="door"))
    shut = Action(verb="shut", args={"name": "Oubliette"})
    for action in (*uses(start, ("king",)), *at_the_door, shut):
        done = after(start, action)
        named += any("Oubliette" in entry.text for entry in done.log)
        assert "Oubliette" not in repr(seen(done)), action
    assert named > 1


def test_a_line_about_a_cell_goes_with_those_by_whom_the_players_knew_it():
    shut = play(ward("srd51"), "set King hidden=no", "shut Oubliette")
    emptied = play(shut, "confine King cell=")
    assert ["Oubliette" in line.text for line in public_view(emptied).log] == [True, True]
    for state in (shut, emptied):
        assert "Oubliette" not in repr(seen(play(state, "set King hidden=yes")))


@pytest.mark.parametrize("game", SHIPPED)
def test_no_verb_shows_the_players_a_captives_spells_or_hidden_belongings(game):
    cast = "[{name: Vex}, {name: Mara, role: captor, player: yes}]"
    plain = play(scene(f"ruleset: {game}\ncharacters: {cast}"), "tie-up Vex")
    secret = play(plain, "set Vex spells=Misty Step, Command hides=a signet")
    assert seen(secret) == seen(plain)
    for action in uses(plain, ("vex",)):
        if action.verb not in ("search", "frisk"):  # which are for finding things
            assert public_view(after(secret, action)) == public_view(after(plain, action)), action
