"""Facts that the players could work out a secret from: details, times, and what was done while hidden."""

from core.views.paper.handouts import players_sheet
from core.views.public import public_view
from core.views.report import players_json
from tests.rules import log, timers
from tests.scenes import play, scene, shown


def barn(*lines, gear="rope"):
    cast = f"""
        ruleset: legends
        characters:
          - name: Tam
            player: yes
            tries: no
            hides: lockpick
            stats: {{dex: 10}}
            restraints: {{gear: {gear}, at: hands}}
          - {{name: Hild, role: captor}}
        """
    return scene(cast + "\n        ".join(lines))


def test_an_effect_that_rests_on_a_private_detail_does_not_give_it_away():
    def cell(lock):
        return scene(
            f"""
            ruleset: srd35
            gear:
              id: cuffs
              name: Cuffs
              places: hands
              keyed: yes
              details: lock
              effects: {{note: The lock hums, when: {{lock: amazing}}}}
            characters: {{name: Vex, tries: no, restraints: {{gear: cuffs, at: hands, lock: {lock}}}}}
            """
        )

    plain, amazing = cell("simple"), cell("amazing")
    assert shown(plain, "Vex")["effects"] != shown(amazing, "Vex")["effects"]
    assert public_view(plain) == public_view(amazing)


def test_the_players_clock_stands_still_through_two_secret_stops_in_a_row():
    night = play(barn("events: {when: 1h, every: 1h, note: Owl}"), "wait 5h", "wait rest")
    assert (night.clock, players_json(night)["clock"]) == (7200, 0)


def test_a_watch_that_began_after_the_players_clock_stopped_does_not_show():
    night = play(barn("watches: {who: Hild, from: 1h}", "events: {when: 2h, note: Owl}"), "wait 5h")
    assert (shown(night, "Tam")["guards"], public_view(night).characters[0].guard) == (["Hild"], "")
    assert public_view(play(night, "wait rest")).characters[0].guard == "Hild"


def test_a_personal_card_has_no_timer_that_began_after_the_players_clock_stopped():
    night = play(barn("events: {when: 2h, note: Owl}"), "slip Tam roll=20", "wait 5h")
    assert (list(timers(night, "Tam")), players_sheet(night).personal[0].timers) == (["retry"], ())
    assert len(players_sheet(play(night, "wait rest")).personal[0].timers) == 1


def test_a_personal_card_does_not_tell_that_a_lock_has_jammed():
    sound = barn(gear="shackles")
    jammed = play(sound, "pick Tam failure now")
    assert shown(jammed, "Tam")["restraints"][0]["jammed"]
    assert players_sheet(jammed) == players_sheet(sound)


def test_what_befell_someone_while_hidden_stays_secret_once_they_are_seen():
    night = play(barn(), "set Hild hidden=yes", "mark Hild stunned 1 min", "wait 5 min", "set Hild hidden=no")
    assert "Hild is no longer stunned." in log(night)
    assert [line for line in players_json(night)["log"] if "stunned" in line["text"]] == []


def test_a_tether_to_someone_hidden_looks_like_one_to_a_fixed_point():
    def cell(tether):
        return scene(
            f"""
            ruleset: srd52
            characters:
              - {{name: Vex, tries: no, restraints: {{gear: manacles, at: hands}}, tether: {tether}}}
              - {{name: Shade, role: captor, hidden: yes}}
            """
        )

    assert public_view(cell("Shade")) == public_view(cell("a fixed point"))
