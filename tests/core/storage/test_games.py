"""A GM's own game as a file, and as the copy that an encounter carries."""

import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

import resources
from core.forecast.forecaster import Forecaster
from core.importers.adding import adding
from core.importers.preview import preview_text
from core.model.errors import BadInput, Refusal
from core.play.continuing import continued
from core.play.edits import AddCharacters
from core.play.engine import apply
from core.schema.problems import FileProblems
from core.storage import folders, games
from core.storage.file import EncounterFile
from core.storage.reading import read_encounter
from core.storage.recovery import RecoveryCopy, orphans
from core.storage.writing import write_encounter
from core.views.report import gm_text, players_text
from tests.own_games import OWN_GAMES
from tests.rules import odds
from tests.scenes import play

IRONHOLD = """\
id: ironhold
name: Ironhold
round: 1 s
stats: {escape: 4, lockpicking: 5, st: 10, stealth: 5, per: 10}
items: [picks]
roll: {dice: 3d6, under: true, always: [3, 4], never: [17, 18]}
escapes:
  slip: {stat: escape, takes: [1 min, 10 min]}
  pick: {stat: lockpicking, tools: picks, lock: true, takes: 1 min}
gear:
  - {id: cuffs, name: Handcuffs, places: [hands, feet], keyed: true, targets: {slip: -5, pick: 0}}
"""


def cuffed(text=IRONHOLD):
    return play(games.new_encounter(text), "add Vex escape=12 hides=picks", "bind Vex cuffs hands")


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("stat: escape", "stat: escap", 8, '"escape"'),
        ("tools: picks", "tools: pics", 9, '"picks"'),
        ("takes: 1 min}", "then: {botch: jams}}", 9, "botch"),
        ("takes: 1 min}", "then: {failure: explodes}}", 9, "explodes"),
        ("takes: 1 min}", "takes: soon}", 9, "soon"),
        ("takes: 1 min}", "tries: 1000}", 9, "tries"),
        ("3d6", "3d6>4", 6, ">="),
        ("3d6", "300d6", 6, "30 dice"),
        ("under: true, ", "", 6, "under"),
        ("[3, 4]", "[2]", 6, "cannot show 2"),
        ("never: [17, 18]", "results: [{name: A}, {name: B, margin: 0}]", 6, "margin"),
        ("  pick:", "  release:", 9, "taken"),
        ("  pick:", '  "{mara}":', 9, "id"),
        ("pick: 0", "pik: 0", 11, '"pick"'),
        ("keyed: true", "keyed: true, needs: {pick: 0}", 11, "needs"),
        ("keyed: true", "keyed: false", 11, "no lock"),
        ("id: ironhold", "id: ../../ironhold", 1, "id"),
        ("id: ironhold", "id: pf2", 1, "another id"),
        ("round: 1 s", "round: 0", 3, "round"),
        ("round: 1 s", "licence: ../../../secrets.txt", 3, "licence"),
        ("round: 1 s", "states: {caught: {secret: false}}", 3, "taken"),
        ("round: 1 s", "name: !!python/object/apply:os.getcwd []", 3, "tag"),
        ("st: 10", "st: strong", 4, "strong"),
    ],
)
def test_a_mistake_is_refused_at_its_line_in_a_games_file_and_in_an_encounter(old, new, line, words):
    text = IRONHOLD.replace(old, new)
    carried = "ruleset: ironhold\ngame:\n" + "".join(f"  {each}\n" for each in text.splitlines())
    for read, source, offset in ((games.read_game, text, 0), (read_encounter, carried, 2)):
        with pytest.raises(FileProblems) as refusal:
            read(source)
        assert any(each.line == line + offset and words in each.message for each in refusal.value.problems)


def test_a_game_that_aliases_make_huge_is_refused():
    laughs = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 6))
    with pytest.raises(FileProblems, match="at most"):
        games.read_game(f"{IRONHOLD}a0: &a0 lol\n{laughs}")


def test_a_stat_for_which_there_are_no_dice_is_refused():
    with pytest.raises(BadInput, match="from 0 to 30"):
        play(games.new_encounter(OWN_GAMES["count-successes"]), "add Vex agility=500")


def leaves(value, path=()):
    below = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path] * bool(path) + [each for key, item in below for each in leaves(item, (*path, key))]


@pytest.mark.parametrize("game", ["sink", "pf2"])
def test_a_game_with_any_one_value_changed_is_refused_or_can_be_played(game):
    random, opened = Random(game), 0
    text = OWN_GAMES.get(game) or resources.text("rulesets/pf2.yaml").replace("id: pf2", "id: copy")
    for path in random.sample(leaves(games.game_keys(text)), 40):
        parent = keys = games.game_keys(text)
        for key in path[:-1]:
            parent = parent[key]
        parent[path[-1]] = random.choice([None, "", "0", "-1", "99999999999", "{0}", "hands", [], {}, ["x"]])
        try:
            encounter = games.new_encounter(games.game_text(keys))
        except FileProblems:
            continue
        opened += 1
        for command in ("add Vex", "bind Vex rope feet", "bind Vex manacles hands", "cell Pit", "wait 5 min"):
            try:
                encounter = play(encounter, command)
            except (BadInput, Refusal) as refusal:
                assert str(refusal)
        assert gm_text(encounter) and players_text(encounter) and Forecaster().rough(encounter, 600, 8)
        assert read_encounter(write_encounter(encounter)) == encounter
    assert opened > 5


def test_an_encounter_takes_its_game_from_the_library_and_then_needs_it_no_more(tmp_path):
    path, file = games.save_game(IRONHOLD), EncounterFile(tmp_path / "night.yaml")
    file.path.write_text("ruleset: Ironhold\ncharacters: [{name: Vex, restraints: {gear: cuffs, at: feet}}]")
    file.save(encounter := file.load())
    path.write_text(IRONHOLD.replace("escape: 4", "escape: 18"))
    assert file.load() == encounter
    path.unlink()
    assert file.load() == encounter


def test_an_empty_file_in_the_library_is_named_as_the_cause():
    games.save_game(IRONHOLD).write_text("")
    with pytest.raises(FileProblems, match=r"ironhold\.yaml.*empty"):
        read_encounter("ruleset: ironhold")


def test_the_library_lists_a_broken_game_and_never_overwrites_one_unasked():
    games.save_game(IRONHOLD)
    (folders.games() / "broken.yaml").write_text("id: [")
    broken, sound = games.library()
    assert games.new_encounter(sound).ruleset == "ironhold"
    with pytest.raises(FileProblems):
        games.new_encounter(broken)
    with pytest.raises(BadInput, match="already"):
        games.save_game(IRONHOLD.replace("1 s", "2 s"))
    assert sound.path.read_text() == IRONHOLD


def test_comments_in_a_carried_game_are_kept(tmp_path):
    file = EncounterFile(tmp_path / "night.yaml")
    file.path.write_text(write_encounter(cuffed()).replace("  escapes:", "  # Page 40\n  escapes:"))
    file.save(encounter := play(file.load(), "slip Vex roll=18 now"))
    assert "# Page 40" in file.path.read_text() and file.load() == encounter


def test_a_recovery_copy_and_a_new_scene_carry_the_game():
    copy, encounter = RecoveryCopy(), cuffed()
    copy.keep(encounter, None, unsaved=True)
    copy.close()
    (orphan,) = orphans()
    orphan.copy.discard()
    assert orphan.encounter == encounter
    assert continued(encounter, ["vex"], title="", starts=0, keep_cells=False).game == encounter.game


def test_characters_are_copied_between_versions_of_a_game_only_if_they_fit():
    easier = games.new_encounter(IRONHOLD.replace("-5", "-2"))
    other = games.new_encounter(
        IRONHOLD.replace("escape:", "wriggle:").replace("stat: escape", "stat: wriggle")
    )
    assert odds(apply(easier, AddCharacters(source=cuffed())).encounter, "Vex", "slip") == 0.5
    with pytest.raises(Refusal, match="escape"):
        apply(other, AddCharacters(source=cuffed()))


@pytest.mark.parametrize("template", games.templates(), ids=lambda each: each.id)
def test_a_template_is_the_same_game_once_it_has_been_through_a_form(template):
    again = games.new_encounter(games.game_text(games.game_keys(template.text)))
    assert replace(again, seed=0) == replace(games.new_encounter(template), seed=0)


def test_listing_games_and_examples_loads_none():
    code = """if True:
        import sys
        from core.rules.ruleset import carried_ruleset, ruleset
        from core.storage import examples, games
        assert games.shipped_games() and games.templates() and games.library()
        assert all(each.title and each.ruleset for each in examples.examples())
        assert not (ruleset.cache_info().currsize or carried_ruleset.cache_info().currsize)
        assert not [name for name in sys.modules if name.startswith(("core.games.", "icepool"))]
    """
    games.save_game(IRONHOLD)
    subprocess.run([sys.executable, "-c", code], check=True, cwd=resources.ROOT.parent)


def test_a_rosters_columns_fill_the_games_stats_by_name():
    encounter = games.new_encounter(IRONHOLD)
    found = preview_text(encounter, "Name,ESCAPE,ST,Hides\nVex,12,9,picks\n").candidates
    (vex,) = apply(encounter, adding(encounter, found)).encounter.characters.values()
    assert (vex.stats, vex.hides) == ({"escape": 12, "st": 9}, ("picks",))


def test_the_manuals_game_opens():
    manual = (resources.ROOT.parent / "docs/own-game.md").read_text(encoding="utf-8")
    assert odds(cuffed(manual.split("```")[1].removeprefix("yaml")), "Vex", "slip") == 35 / 216


def test_a_word_names_the_same_thing_in_any_letter_case():
    text = OWN_GAMES["dice-and-a-stat"]
    for word in ("agility", "stealth", "perception", "lockpicks", "slip", "rope"):
        text = text.replace(word, word.upper())
    rules = games.read_game(text)
    assert (rules.tables.noticing.stat, rules.stats["stealth"].title) == ("stealth", "STEALTH")
