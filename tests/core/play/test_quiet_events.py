"""A quiet event is logged, and neither stops a wait nor buries the log."""

import pytest

from core.commands.grammar import parse_command
from core.model.times import DAY
from core.play.engine import apply
from core.views.log.lines import digest, grouped_lines
from core.views.public import public_view
from tests.scenes import play, scene, sit_out


def gaol(events, more=""):
    return scene(
        f"""
        ruleset: action
        characters:
          - {{name: Mott, role: captor}}
          - {{name: Vex, runs: no, restraints: {{gear: rope, at: hands, dc: 70}}}}
          - {{name: Odo, tries: no, hides: knife}}
        events: {events}
        {more}
        """
    )


def lines(encounter):
    return [line.text for line in grouped_lines(encounter, encounter.log)]


def test_one_that_repeats_is_one_line_with_a_count():
    later = play(gaol("{when: 12h, every: 1 day, note: Gruel, quiet: yes}"), "wait 10 days", "wait 4 days")
    assert later.clock == 14 * DAY
    assert [line for line in lines(later) if "Gruel" in line] == ["Event: Gruel, 14 times."]


def test_what_its_commands_repeat_is_counted_and_its_one_find_comes_first():
    dusk = gaol("{when: 1h, every: 1h, do: search Odo, quiet: yes}")
    result = apply(dusk, parse_command(dusk, "wait 1 day"))
    assert digest(result)[0] == "01:00  Mott searches Odo and finds a knife."
    assert [line.text for line in public_view(result.encounter).log] == [
        "Mott searches Odo and finds a knife.",
        "Mott searches Odo and finds nothing hidden, 23 times.",
    ]


def test_a_failed_command_stops_the_wait_once_and_is_then_counted():
    dusk = gaol("{when: 1h, every: 1h, do: release Odo, quiet: yes}")
    stop = apply(dusk, parse_command(dusk, "wait 1 day"))
    assert stop.encounter.clock == 3600 and stop.stopped[0].startswith('Skipped "release Odo"')
    rest = apply(stop.encounter, parse_command(stop.encounter, "wait rest"))
    assert rest.encounter.clock == DAY
    assert 'Skipped "release Odo"' in digest(rest)[0] and digest(rest)[0].endswith("23 times.")


ROTAS = [
    ("{when: 0s, every: 20 min, note: Bell, quiet: yes}", ""),
    ("{when: 1h, every: 2h, do: [search captives, mark Odo label=Fed for=10min], quiet: yes}", ""),
    ("[{when: 1h, every: 2h, do: search Odo, quiet: yes}, {when: 30h, note: Dawn}]", ""),
    ("[{when: 9h, every: 3h, do: search Odo, quiet: yes}, {when: 0s, every: 2h, quiet: yes}]", ""),
    ("{when: 1h, every: 1h, do: release Odo, quiet: yes}", "watches: {who: Mott, for: 1h, every: 3h}"),
    ("{when: 5 min, every: 1h, do: leave Odo, quiet: yes}", "watches: {who: Mott, for: 1h, every: 3h}"),
]


@pytest.mark.parametrize(("events", "watches"), ROTAS)
def test_a_week_of_them_is_a_few_lines(events, watches):
    later = sit_out(gaol(events, watches), "7 days")
    assert later.clock == 7 * DAY and len(later.log) < 12


def test_the_players_log_is_the_same_however_secrets_cut_the_wait():
    search = "{when: 1h, every: 1h, do: search Odo, quiet: yes}"
    whole, cut = gaol(search), gaol(f"[{search}, {{when: 90 min, every: 5h, note: A spy looks in}}]")
    assert public_view(sit_out(whole, "1 day")) == public_view(sit_out(cut, "1 day"))
