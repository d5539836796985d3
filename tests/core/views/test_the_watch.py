"""What the GM is told of a sentry."""

from msgspec.structs import replace

from core.commands.grammar import parse_command
from core.play.engine import apply
from core.play.getaway.intentions import Intentions
from core.views.log.lines import digest
from core.views.scene import duties, duty_view
from core.views.timers import agenda, timer_view
from tests.rules import log
from tests.scenes import play, scene

CAMP = scene("""
    ruleset: srd52
    starts: "20:00"
    characters:
      - {name: Vex, tries: no, stats: {stealth: -5}, restraints: {gear: rope, at: hands}}
      - {name: Odo, tries: no}
      - {name: Ilse, role: captor, stats: {perception: 4}}
    watches: [{who: Ilse, from: "20:30", for: 1h, reach: sight}]
    """)


def duty(encounter):
    view = duty_view(encounter, encounter.characters["ilse"], duties(encounter)["ilse"])
    return view.on_duty, view.over


def test_a_sentry_is_not_over_those_whom_she_was_told_to_leave():
    watched = play(CAMP, "wait 30min")
    assert duty(watched) == (True, "Over every captive")
    assert duty(play(watched, "leave Vex")) == (True, "Over every captive but Vex")
    assert duty(play(watched, "leave captives")) == (False, "Has left them alone")


def test_the_banner_tells_of_a_find_and_leaves_the_look_to_the_log():
    loose = play(CAMP, "slip Vex quietly total=30")
    result = apply(loose, parse_command(loose, "wait 1h"))
    assert "takes a look" in str(log(result.encounter))
    assert digest(result)[0].startswith("Ilse finds") and "takes a look" not in str(digest(result))


def test_what_a_watch_will_notice_comes_before_its_time_which_may_be_cut_off():
    near = replace(CAMP, watches=(replace(CAMP.watches[0], reach="arm"),))
    loose = play(near, "slip Vex quietly total=30")
    assert timer_view(loose, agenda(loose, Intentions())[0]).detail == "will find Vex's escape · at 20:30"
