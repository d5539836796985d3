"""Nodes read as typed values. The record's field decides a value's type, never YAML's guess.

A converter turns one node into a value or raises `BadInput`. Those for lists, mappings and records
go on after a mistake, and raise all that they met together, with lines.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from msgspec import Struct, structs

from core.model.errors import BadInput, unknown
from core.model.words import as_id, parse_choice, parse_flag, parse_integer, parse_number
from core.schema.nodes import Node, ParsedYaml, repeated
from core.schema.problems import FileProblems, Problem, note

T = TypeVar("T")
S = TypeVar("S", bound=Struct)
Converter = Callable[[Node], T]

_PARSERS: Mapping[object, Callable[[str], object]] = {
    int: parse_integer,
    float: parse_number,
    bool: parse_flag,
}


def read_document(document: ParsedYaml, convert: Converter[T], known: Iterable[Problem] = ()) -> T:
    """Convert a parsed file. `known` problems, which the caller found, are told with the rest."""
    problems = [*document.problems, *known]
    try:
        found = convert(document.root)
    except BadInput as error:
        note(problems, error, document.root.line)
    if problems:
        raise FileProblems(problems)
    return found


def converter(kind: Any, what: str = "value") -> Converter[Any]:
    """Return the converter for a type annotation. `what` names the value in messages."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is str:
        return text_of
    if kind in _PARSERS:
        return scalar(_PARSERS[kind])
    if origin is Literal:
        return choice(arguments, what)
    if origin in (Union, UnionType) and len(arguments) == 2 and arguments[1] is NoneType:
        return converter(arguments[0], what)
    if origin is tuple and arguments[-1] is ...:
        return listed(converter(arguments[0], what))
    if origin in (Mapping, dict):
        return keyed(converter(arguments[1], what))
    if isinstance(kind, type) and issubclass(kind, Struct):
        return record(kind)
    raise TypeError(f"{kind} cannot be read from a file")


def text_of(node: Node) -> str:
    """Return the node's text. Raises `BadInput` if it is a list or a mapping."""
    if isinstance(node.value, str):
        return node.value
    found = "a list" if isinstance(node.value, list) else "keys and values"
    raise BadInput(f"Expected one value here, but found {found}. If this is text, put it in quotes.")


def entries_of(node: Node) -> Mapping[str, Node]:
    """Return the node's keys and values. Raises `BadInput` if it is something else."""
    if isinstance(node.value, dict):
        return node.value
    if not node.items:
        return {}
    found = "a list" if isinstance(node.value, list) else f'"{node.value[:60]}"'
    raise BadInput(f'Expected "key: value" here, but found {found}.')


def scalar(parse_text: Callable[[str], T]) -> Converter[T]:
    return lambda node: parse_text(text_of(node))


def choice(valid: Collection[str], what: str) -> Converter[str]:
    return lambda node: parse_choice(text_of(node), valid, what)


def listed(convert: Converter[T]) -> Converter[tuple[T, ...]]:
    """Return the converter for a list whose items are each read by `convert`."""

    def read_list(node: Node) -> tuple[T, ...]:
        found: list[T] = []
        problems: list[Problem] = []
        for item in node.items:
            try:
                found.append(convert(item))
            except BadInput as error:
                note(problems, error, item.line)
        if problems:
            raise FileProblems(problems)
        return tuple(found)

    return read_list


def keyed(convert: Converter[T], key_of: Callable[[str], str] = as_id) -> Converter[dict[str, T]]:
    """Return the converter for a mapping with any keys that `key_of` accepts, and values of one type."""
    return mapping(lambda typed: (key_of(typed), convert))


def mapping(
    look_up: Callable[[str], tuple[str, Converter[T]]], required: tuple[str, ...] = ()
) -> Converter[dict[str, T]]:
    """Return a converter that drops empty values. `look_up` gives a typed key's name and converter."""

    def read_mapping(node: Node) -> dict[str, T]:
        found: dict[str, T] = {}
        lines: dict[str, int] = {}
        problems: list[Problem] = []
        for typed, item in entries_of(node).items():
            try:
                key, convert = look_up(typed)
                if key in lines:
                    raise BadInput(repeated(typed, lines[key]))
                lines[key] = item.line
                if not item.empty or (key in required and item.value):  # a captive may be named null
                    found[key] = convert(item)
                elif key in required:
                    raise BadInput(f'"{typed}" needs a value.')
            except BadInput as error:
                note(problems, error, item.line)
        for key in required:
            if key not in lines:
                problems.append(Problem(node.line, f'"{as_id(key)}" is missing.'))
        if problems:
            raise FileProblems(problems)
        return found

    return read_mapping


def keys(converters: Mapping[str, Converter[Any]], *required: str) -> Converter[dict[str, Any]]:
    """Return the converter for a mapping with known keys, each of which has its own converter."""
    known = {as_id(name): (name, convert) for name, convert in converters.items()}

    def look_up(typed: str) -> tuple[str, Converter[Any]]:
        if found := known.get(typed) or known.get(as_id(typed)):
            return found
        raise unknown("key", typed, known)

    return mapping(look_up, required)


@cache
def field_converters(kind: type[Struct]) -> Mapping[str, Converter[Any]]:
    """Return a converter for each field of a record, by the name under which the field is saved."""
    return {f.encode_name: _on_first_use(f.type, as_id(f.encode_name)) for f in _fields(kind)}


@cache
def _fields(kind: type[Struct]) -> tuple[structs.FieldInfo, ...]:
    return structs.fields(kind)


def built(kind: type[S], facts: Mapping[str, Any]) -> S:
    """Make a record from its values, which are under the names that they are saved by."""
    if kind.__struct_fields__ == kind.__struct_encode_fields__:
        return kind(**facts)
    names = dict(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))
    return kind(**{names[key]: value for key, value in facts.items()})


def _on_first_use(kind: Any, what: str) -> Converter[Any]:
    """Make a converter only when it is used, as a record may hold its own kind or one read another way."""
    build = cache(lambda: converter(kind, what))
    return text_of if kind is str else lambda node: build()(node)


def record(kind: Any, /, **own: Converter[Any]) -> Converter[Any]:
    """Return the converter for a record. A field is read by its type, unless it has its `own` converter."""
    required = (field.encode_name for field in _fields(kind) if field.required)
    read_keys = keys({**field_converters(kind), **own}, *required)
    return lambda node: built(kind, read_keys(node))
