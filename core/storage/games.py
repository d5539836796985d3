"""A GM's own games: the templates, the library folder, and the copy that an encounter carries."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import resources
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.words import as_id
from core.rules.ruleset import SHIPPED, Ruleset, carried_ruleset, ruleset_in
from core.schema.nodes import Node, parse, plain_of
from core.schema.problems import FileProblems, problem_at
from core.storage import disk, folders
from core.storage.layout import Block, dump

MOST_LETTERS = 100_000
_TOO_LONG = f"A game is at most {MOST_LETTERS:,} letters long."
TEMPLATES = ("sum", "under", "highest", "successes", "exploding")


class GameFile(NamedTuple):
    """A game as a list shows it. Its rules are not loaded until it is opened."""

    id: str
    name: str
    summary: str
    text: str
    path: Path | None = None  # of one in the library


def _listed(text: str, path: Path | None = None, identifier: str = "") -> GameFile:
    root = parse(text).root
    identifier = root.text_at("id", identifier)
    return GameFile(
        as_id(identifier), root.text_at("name") or identifier, root.text_at("summary"), text, path
    )


def shipped_games() -> list[GameFile]:
    """List the games that come with Gaoler."""
    return [_listed(resources.text(f"rulesets/{key}.yaml"), identifier=key) for key in SHIPPED]


def templates() -> list[GameFile]:
    """List the games from which a GM's own can start, one for each way of rolling."""
    return [_listed(resources.text(f"templates/{name}.yaml")) for name in TEMPLATES]


def library() -> list[GameFile]:
    """List the games in the GM's folder. One that cannot be read is listed too, and opening it says why."""
    found = []
    for path in disk.yaml_files(folders.games()):
        try:
            found.append(_listed(_text_of(path), path, path.stem))
        except BadInput:
            found.append(GameFile(as_id(path.stem), path.stem, "It has a mistake.", "", path))
    return found


def present_text(game: GameFile) -> str:
    """Return a game's text as it is now, since it may have been edited since it was listed."""
    return _text_of(game.path) if game.path else game.text


def _text_of(path: Path) -> str:
    return _within_limit(disk.decode(disk.read_ordinary(path)))


def _within_limit(text: str) -> str:
    if len(text) > MOST_LETTERS:
        raise problem_at(1, _TOO_LONG)
    return text


def carried(node: Node) -> str:
    """Return a game as an encounter carries it. Raises `FileProblems` with every mistake, at its line."""
    try:
        text = _within_limit(json.dumps(plain_of(node, MOST_LETTERS), ensure_ascii=False))
    except BadInput:
        raise problem_at(node.line, _TOO_LONG) from None
    with suppress(BadInput):  # a game that is known already is not read again
        carried_ruleset(text)
        return text
    ruleset_in(node)
    return text


def _carried_text(text: str) -> str:
    document = parse(_within_limit(text))
    if document.problems:
        raise FileProblems(document.problems)
    if not document.root.items:
        raise problem_at(1, "The game's file is empty.")
    return carried(document.root)


def read_game(text: str) -> Ruleset:
    """Return the rules in a game's text. Raises `FileProblems` with every mistake, at its line."""
    return carried_ruleset(_carried_text(text))


def new_encounter(game: GameFile | str) -> Encounter:
    """Return an empty encounter of a listed game, or of a game's text. Raises `BadInput`."""
    if isinstance(game, GameFile) and game.id in SHIPPED and not game.path:
        return Encounter(ruleset=game.id)
    text = _carried_text(game if isinstance(game, str) else present_text(game))
    return Encounter(ruleset=carried_ruleset(text).id, game=text)


def game_keys(text: str) -> dict[str, Any]:
    """Return a game's text as plain keys, lists and texts, for a form to change."""
    keys = plain_of(parse(text).root, MOST_LETTERS)
    return keys if isinstance(keys, dict) else {}


def game_text(keys: Mapping[str, Any]) -> str:
    """Return plain keys as the text of a game's file."""
    return dump(game_block(keys))


def game_block(keys: Mapping[str, Any]) -> Block:
    """Return plain keys as they are written, with each escape, state and piece of gear on its own line."""
    block = Block({key: _as_typed(value) for key, value in keys.items()})
    for key, value in block.items():
        if isinstance(value, dict) and any(isinstance(each, dict) for each in value.values()):
            block[key] = Block(value)
    return block


def _as_typed(value: object) -> object:
    """Turn texts that spell numbers and flags into those, so that they are written without quotes."""
    if isinstance(value, Mapping):
        return {key: _as_typed(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_as_typed(each) for each in value]
    if isinstance(value, str) and len(value) < 12 and value.isascii() and value.removeprefix("-").isdecimal():
        return int(value) if str(int(value)) == value else value
    return {"true": True, "false": False}.get(value, value) if isinstance(value, str) else value


def save_game(text: str, *, overwrite: bool = False) -> Path:
    """Put a game in the library. Raises `BadInput` for a mistake or an id in use, or `SaveFailed`."""
    rules = read_game(text)
    with disk.taking_turns(folders.games()):
        known = (game.path for game in library() if game.id == rules.id and game.path)
        path = next(known, folders.games() / f"{rules.id}.yaml")
        if not (overwrite or disk.is_missing(path)):
            raise BadInput(f"There is already a game in {path.name}. Give this one another name.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            _keep_if_hand_written(path)
            disk.write_safely(path, text.encode())
        except (OSError, ValueError) as error:
            raise disk.SaveFailed(f"Cannot save {path}: {disk.cause(error)}.") from error
    return path


def _keep_if_hand_written(path: Path) -> None:
    """Copy a file to one ending in .bak, if writing it afresh would lose its comments or its layout."""
    if disk.is_missing(path):
        return
    former = disk.read_ordinary(path)
    with suppress(BadInput):
        if game_text(game_keys(disk.decode(former))).encode() == former:
            return
    disk.write_safely(path.with_name(f"{path.name}.bak"), former)
