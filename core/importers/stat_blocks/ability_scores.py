"""The six ability scores of a stat block, however its table has come apart in the copying."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from core.importers.facts import Fact, read, unreadable
from core.importers.values import ABILITIES, modifier

# Small capitals come out of a PDF as "S tr".
_NAMES = "|".join(f"{key[0]} ?(?:{name[1:]}|{key[1:]})" for key, name in ABILITIES.items())
_ABILITY = rf"(?<![a-z])(?:{_NAMES})(?![a-z])"
_FIGURE = r"\([^()a-z]{0,12}\)|[+-] ?\d{1,4}|\d{1,4}(?!\d)|-"
_HEADINGS = r"(?:mod(?:ifier)?|save|score|ability|stat)s?\b"
_TABLE = re.compile(rf"{_ABILITY}(?:[\s,;:./]*+(?:{_ABILITY}|{_FIGURE}|{_HEADINGS}))++", re.IGNORECASE)
_PART = re.compile(rf"({_ABILITY})|({_FIGURE})", re.IGNORECASE)
_SPLIT_SCORE = re.compile(r"(?<![\d+-])([1-3]) (\d)(?= ?\(?([+-]\d\d?))")


def score_tables(text: str) -> Iterator[tuple[int, dict[str, Fact]]]:
    """Yield where each table starts, and its scores. Two tables side by side give no scores.

    A list of saving throws, which has only bonuses, is no table.
    """
    for table in _TABLE.finditer(text):
        rows = list(_rows(_SPLIT_SCORE.sub(_rejoined, table[0])))
        read_rows = [(names, row) for names, figures in rows if (row := _row_scores(names, figures))]
        scores = {ability: score for _, row in read_rows for ability, score in row.items()}
        if len(scores) == len(ABILITIES):
            is_single = sum(len(names) for names, _ in read_rows) == len(ABILITIES)
            yield table.start(), scores if is_single else {}


def scores_in_line(line: str) -> dict[str, Fact]:
    """Read `Str 8, Dex 15`, or all six figures in their usual order."""
    rows = _rows(line if re.search(_ABILITY, line, re.IGNORECASE) else f"{' '.join(ABILITIES)} {line}")
    is_table = _TABLE.fullmatch(f"Str {line}".rstrip(" .*"))  # as against prose
    return {key: fact for row in rows for key, fact in _row_scores(*row).items()} if is_table else {}


def _rejoined(split: re.Match[str]) -> str:
    """A PDF may give `1 5 (+2)`. The modifier shows whether that is one number."""
    score = split[1] + split[2]
    return score if modifier(int(score)) == int(split[3]) else split[0]


def _rows(table: str) -> Iterator[tuple[list[str], list[str]]]:
    """Yield each run of abilities, which may be one or all six, with the figures that follow it."""
    abilities: list[str] = []
    for are_names, parts in groupby(_PART.findall(table), key=lambda part: bool(part[0])):
        if are_names:
            abilities = [name.replace(" ", "")[:3].lower() for name, _ in parts]
        else:
            yield abilities, [figure for _, figure in parts]


def _row_scores(abilities: list[str], figures: list[str]) -> dict[str, Fact]:
    count, scores = len(abilities), [figure for figure in figures if _is_score(figure)]
    if not scores:
        return {}
    if count == 1:  # a save may have lost its sign, and a page number may follow
        scores = list(takewhile(_is_score, figures))
    elif _are_modifiers(figures[count : 2 * count], figures[:count]):
        scores = figures[:count]
    scores = _without_modifiers(scores, count)
    if len(scores) != count:
        return dict.fromkeys(abilities, unreadable("the numbers do not line up with the abilities"))
    return {
        ability: read(int(score) if score != "-" else None)
        for ability, score in zip(abilities, scores, strict=True)
    }


def _is_score(figure: str) -> bool:
    return figure == "-" or (figure.isdecimal() and len(figure) <= 2)


def _are_modifiers(row: list[str], scores: list[str]) -> bool:
    """Tell whether the modifiers have a row of their own, in which 0 may have no sign."""
    expected = [str(modifier(int(score))) if score.isdecimal() else None for score in scores]
    return [figure.strip("(+)") for figure in row] == expected


def _without_modifiers(figures: list[str], count: int) -> list[str]:
    """Drop each surplus figure that is the modifier of the one before, printed with no sign."""
    if len(figures) <= count or "-" in figures:
        return figures
    scores = figures[:1]
    for figure in figures[1:]:
        if int(figure) != abs(modifier(int(scores[-1]))):
            scores.append(figure)
        elif count == 1:
            break  # only the save is left
    return scores
