"""Format 1 is frozen. The fixtures were saved by Gaoler 1.0 and are never to be written again."""

import shutil

import pytest

from core.model.action import Action
from core.model.encounter import Character, Event, Streak, Watch
from core.model.restraints import Effect, Restraint
from core.model.timers import Effort, Reminder
from core.model.times import DAY, HOUR, MINUTE
from core.storage import folders
from core.storage.file import EncounterFile
from core.storage.recovery import orphans
from tests.core.storage.released import FIXTURES, RULESETS, opened
from tests.scenes import play, sit_out

NOW = 30 * MINUTE
COMMON_STATES = {"willing", "pinned", "unconscious", "paralyzed", "incapacitated", "stunned"}
OWN_STATES = {
    "legends": "stabilized groggy holding concealed",
    "srd35": "helpless grappled",
    "action": "cooperating",
    "nonlethal": "checked restrained bound disabled disarmed off-balance held dazed overloaded cornered"
    " surrendered overwhelmed complication control safety means decision",
    "srd51": "grappled restrained",
    "srd52": "grappled restrained",
}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_scene_of_each_ruleset_opens_as_it_was_saved(ruleset):
    encounter = opened(1, ruleset)
    assert (encounter.ruleset, encounter.title, encounter.seed) == (ruleset, "Night at the ford", 7)
    assert (encounter.starts, encounter.clock, encounter.first_round) == (22 * HOUR, NOW, NOW)
    assert (encounter.begun, encounter.wait_until, encounter.secret_since) == (True, 2 * HOUR, 0)
    assert encounter.watches == (
        Watch(who="mara", start=0, length=4 * HOUR, every=DAY, over=("vex",)),
        Watch(who="mara", start=5 * HOUR, length=5 * MINUTE, every=HOUR, reach="sight"),
    )
    assert encounter.events == (
        Event(when=NOW, note="An owl calls"),
        Event(when=DAY + 5 * HOUR, every=DAY, note="Riders", do=("leave Odo",)),
    )
    assert encounter.gear["vine"].effects == (Effect(forbid=("hands",), when={"at": ("hands",)}),)
    assert encounter.departed == {"bram": Character(id="bram", name="Bram")}
    assert (encounter.log[0].text, encounter.log[0].at) == ("{bram} puts the rope on {vex}'s hands.", 0)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_cast_of_each_ruleset_opens_as_it_was_saved(ruleset):
    cast = opened(1, ruleset).characters
    vex, odo, everyman = cast["vex"], cast["odo"], cast["everyman"]
    assert (vex.name, vex.alias, vex.notes) == ("Lady Vey", "The hooded woman", "Knows where\nthe ledger is.")
    assert (vex.body, vex.hides, vex.tries, vex.excused) == ("winged", ("key",), False, ("mara",))
    assert [(worn.at, worn.to) for worn in vex.restraints] == [
        ("hands", ""),
        ("tether", "post"),
        ("mouth", ""),
    ]
    assert (odo.player, odo.worn("tether")[0].anchor, cast["tam"].hidden) == (True, "vex", True)
    assert Reminder(began=NOW, due=NOW + 3 * HOUR, label="Thirst") in odo.timers
    assert (everyman.guard, everyman.timer_of("stunned").due) == ("mara", NOW + MINUTE)
    states = {state for who in cast.values() for state in who.states}
    states |= {"concealed" for who in cast.values() for breach in who.breaches if breach.concealed}
    assert states == COMMON_STATES.union(OWN_STATES[ruleset].split())


@pytest.mark.parametrize(
    ("ruleset", "verb", "takes", "args"),
    [
        ("legends", "pick", 10 * MINUTE, {"gear": "shackles", "roll": 4}),
        ("srd35", "slip", 20 * MINUTE, {"gear": "manacles", "take": "20", "help": ("vex",)}),
        ("action", "slip", MINUTE, {"gear": "handcuffs", "roll": 9}),
        ("srd51", "slip", 0, {"gear": "manacles", "advantage": True}),
        ("srd52", "slip", 0, {"gear": "manacles", "disadvantage": True}),
    ],
)
def test_efforts_retries_and_keys_open_as_they_were_saved(ruleset, verb, takes, args):
    cast = opened(1, ruleset).characters
    action = Action(verb=verb, targets=("odo",), args={"at": "hands", **args})
    assert cast["odo"].effort == Effort(began=NOW, due=NOW + takes, action=action)
    assert cast["odo"].restraints[0].key == "vex"
    assert cast["vex"].retry_wait.due == NOW + (12 * HOUR if ruleset == "legends" else 10 * MINUTE)


def test_what_only_legends_has_opens_as_it_was_saved():
    encounter = opened(1, "legends")
    cast, details = encounter.characters, {"material": "coral", "fit": "standard"}
    assert encounter.options == {"escape-frees": "one", "lockpick-time": 10 * MINUTE}
    assert cast["odo"].worn("feet") == (
        Restraint(id="shackles-feet", gear="shackles", at="feet", by="mara", details=details, jammed=True),
    )
    assert (cast["ilse"].feigned, cast["ilse"].unnoticed) == (
        (Restraint(id="rope-hands", gear="rope", at="hands", by="mara"),),
        True,
    )
    assert cast["pell"].timers[-1].action.args == {"with": "paralytic", "for": 5 * MINUTE}
    assert (cast["tam"].tallies, cast["tam"].draws) == ({"fatigue": 8}, {"slip": 1})
    assert cast["tam"].streak == Streak(chance=0.39999999999999997, left=3, misses=1, logged=MINUTE)
    assert encounter.prompts[0].choices[1] == ("−2", Action(verb="option", args={"groggy-penalty": 2}))


def test_what_only_nonlethal_has_opens_as_it_was_saved():
    encounter = opened(1, "nonlethal")
    facts = {"preparations": ("ambush",), "dangers": ("weapon",), "triggers": ("oath",)}
    assert encounter.scene == {"dangers": ("crowd",), "momentum": ("enemies",)}
    assert encounter.characters["vex"].facts == facts
    assert encounter.prompts[0].choices[0] == ("None", Action(verb="answer"))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_frozen_recovery_copy_holds_all_that_the_frozen_file_does(ruleset):
    folders.recovery().mkdir(parents=True)
    shutil.copy(FIXTURES / "recovery-1" / f"{ruleset}.json", folders.recovery())
    (orphan,) = orphans()
    assert orphan.encounter == opened(1, ruleset)
    assert (orphan.file.path.name, orphan.unsaved) == ("ford.yaml", True)
    assert orphan.file.basis.comments[-1].text == "# lies about her name"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_frozen_file_can_be_played_on_and_saved(ruleset, tmp_path):
    file = EncounterFile(shutil.copy(FIXTURES / "format-1" / f"{ruleset}.yaml", tmp_path))
    encounter = sit_out(play(file.load(), "remove Odo"), "1 min")
    file.save(encounter)
    assert file.load() == encounter and "stunned" not in encounter.characters["everyman"].states
