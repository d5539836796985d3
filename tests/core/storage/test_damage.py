"""A damaged file gives a clear error, or else an encounter that can be shown, played and saved."""

import re
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from core.model.action import Action
from core.model.errors import Refusal
from core.play.engine import apply
from core.schema.nodes import parse
from core.schema.problems import FileProblems
from core.storage import disk
from core.storage.comments import collect, labels_in
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.report import gm_json, players_json

FIXTURES = sorted((Path(__file__).parents[2] / "fixtures" / "format-1").glob("*.yaml"))
# The log is cut short, so that most damage falls on what play depends on.
SAVES = [re.sub(r"(\nlog:\n.*\n)(.*\n)*", r"\1", path.read_text(encoding="utf-8")) for path in FIXTURES]
STRAYS = (
    "",
    "''",
    "null",
    "[]",
    "{}",
    "[[a]]",
    "-1",
    "0",
    "0 s",
    "9" * 14,
    "99999 days",
    "Mara",
    "wait",
    "#",
)
PLAY = (
    Action(verb="answer", args={"choice": 1}),
    *[Action(verb="wait", args={"for": 86400})] * 3,
)


def mistyped(text, chance):
    """One value or key replaced, by a stray or by another from the file."""
    words = list(re.finditer(r"[\w.'][\w .'-]*(?::\d\d')?", text))
    word = chance.choice(words)
    return (
        text[: word.start()]
        + chance.choice((chance.choice(STRAYS), chance.choice(words)[0]))
        + text[word.end() :]
    )


def shuffled(text, chance):
    """One line lost or copied elsewhere."""
    lines = text.splitlines(keepends=True)
    lines[chance.randrange(len(lines))] = chance.choice(("", chance.choice(lines)))
    return "".join(lines)


def thinned(text, chance):
    """One key lost from a line."""
    pair = chance.choice(list(re.finditer(r", [\w-]+: (\[.*?\]|[^,{}\n]+)", text)))
    return text[: pair.start()] + text[pair.end() :]


def check(data):
    try:
        text = disk.decode(data)
        encounter = read_encounter(text)
    except FileProblems as error:
        assert error.problems and all(line >= 1 and message for line, message in error.problems)
        return
    comments = collect(text, parse(text), labels_in(encounter))
    assert len(players_json(encounter)["characters"]) <= len(gm_json(encounter)["characters"])
    for action in PLAY:
        with suppress(Refusal):
            encounter = apply(encounter, action).encounter
    assert read_encounter(write_encounter(encounter, comments)).characters == encounter.characters


@settings(max_examples=300)
@given(
    st.sampled_from(SAVES), st.sampled_from((mistyped, shuffled, thinned)), st.randoms(use_true_random=True)
)
def test_a_bad_edit_is_a_clear_error_or_harmless(text, damage, chance):
    check(damage(text, chance).encode())


@settings(max_examples=100)
@given(st.sampled_from(SAVES), st.integers(0, 2500), st.integers(0, 5000), st.binary(max_size=4))
def test_lost_or_stray_bytes_are_a_clear_error_or_harmless(text, start, lost, stray):
    data = text.encode()
    check(data[:start] + stray + data[start + lost :])
