"""The `gaoler` command. Only the window and `sheet` import Qt."""

import argparse
import errno
import gc
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from core.model.errors import BadInput, GaolerError, Refusal

if TYPE_CHECKING:
    from core.model.encounter import Encounter
    from core.storage.file import EncounterFile

DONE, REFUSED, BAD_CALL, INTERRUPTED = 0, 1, 2, 130
# Between them, these import nearly all of the core that the window's first screen needs.
_CORE = ("core.storage.recovery", "core.play.history", "core.views.log.rows", "core.views.timer_rows")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gaoler",
        usage="gaoler [FILE] | gaoler {show,do,forecast,sheet,import} FILE ...",
        description="Track captives and prepare custody scenes. With no command, the window opens.",
    )
    commands = parser.add_subparsers(dest="command", required=True, prog="gaoler")

    def command(name: str, summary: str, *flags: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.add_argument("file", metavar="FILE", type=Path, help="an encounter")
        helps = {"--json": "print JSON", "--players": "only what the players may know"}
        for flag in flags:
            sub.add_argument(flag, action="store_true", help=helps[flag])
        return sub

    command("show", "print the state, which also checks a typed file", "--json", "--players")
    do = command("do", "run commands, all or none, then save", "--json")
    do.add_argument("commands", metavar="COMMAND", nargs="+", help='like "bind Vex rope hands"')
    forecast = command("forecast", "the chance that each captive gets away", "--json")
    forecast.add_argument(
        "--for", dest="horizon", metavar="DURATION", help='like 8h or "until 06:00"; by default, as saved'
    )
    sheet = command("sheet", "write the custody sheet", "--players")
    sheet.add_argument("out", metavar="OUT.pdf", type=Path)
    sheet.add_argument("--cards", action="store_true", help="add a large card for each captive")
    sheet.add_argument("--player", metavar="NAME", default="", help="only this player's personal card")
    sheet.add_argument(
        "--paper", choices=("a4", "letter"), type=str.lower, help="by default, as in your locale"
    )
    imports = command("import", "add characters from other tools' files, then save", "--json")
    imports.add_argument("sources", metavar="SOURCE", type=Path, nargs="+")
    imports.add_argument("--hidden", action="store_true", help="hide them from the players")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the `gaoler` command, and return its exit code."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if len(words) <= 1 and not any(word in _COMMANDS or word.startswith("-") for word in words):
            preload_core()
            with _needing_qt():
                from gui.app.application import run
            return run(Path(words[0]) if words else None)
        args = _parser().parse_args(words)
        _COMMANDS[args.command](args)
    except GaolerError as error:
        _warn([error])
        if sys.stderr is None:
            from gui.app.system import alert

            alert(str(error))
        return REFUSED if isinstance(error, Refusal) else BAD_CALL
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        for stream in (sys.stdout, sys.stderr):
            _write(stream, [])  # what argparse left in the buffer
    return DONE


def preload_core() -> None:
    """Import the core ahead of PySide, which reads the source of every module that is imported after it."""
    gc.disable()  # imports leave next to no garbage, and the window has a `Collector` of its own
    for name in _CORE:
        import_module(name)


def _write(stream: TextIO | None, lines: Iterable[object]) -> None:
    """Write lines and ignore a closed pipe, so that a reader such as `head` does not change the exit code."""
    if stream is None:
        return
    try:
        stream.writelines(f"{line}\n" for line in lines)
        stream.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise
        with Path(os.devnull).open("wb") as nowhere:  # or Python would try again at exit, and complain
            os.dup2(nowhere.fileno(), stream.fileno())


def _print(text: str) -> None:
    _write(sys.stdout, [text])


@contextmanager
def _needing_qt() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        from gui.app.system import why_no_qt

        raise GaolerError(why_no_qt(str(error))) from None


def _open(path: Path) -> "EncounterFile":
    from core.storage.file import EncounterFile
    from core.storage.packs import load_packs

    _warn(f"A gear pack was left out. {problem}" for problem in load_packs().problems)
    return EncounterFile(path)


def _warn(lines: Iterable[object]) -> None:
    _write(sys.stderr, lines)


def _print_json(data: object) -> None:
    import msgspec

    _print(msgspec.json.format(msgspec.json.encode(data), indent=1).decode())


def _print_state(encounter: "Encounter", *, json: bool, players: bool = False) -> None:
    from core.views import report

    if json:
        _print_json(report.players_json(encounter) if players else report.gm_json(encounter))
    else:
        _print(report.players_text(encounter) if players else report.gm_text(encounter))


def _show(args: argparse.Namespace) -> None:
    _print_state(_open(args.file).load(), json=args.json, players=args.players)


def _do(args: argparse.Namespace) -> None:
    from core.commands.grammar import parse_command
    from core.play.engine import apply
    from core.views.nights import night_line

    file, remarks = _open(args.file), []
    with file.locked():
        encounter = file.load()
        for command in args.commands:
            try:
                result = apply(encounter, parse_command(encounter, command))
            except GaolerError as error:
                raise type(error)(f"{command[:80]}: {_cause(command, error)}") from None
            encounter = result.encounter
            remarks += [f"Skipped: {reason}" for reason in result.skipped]
            if result.dawned:
                remarks.append(night_line(result.encounter))
            if result.stopped:
                remarks.append(f"The wait stopped. {' '.join(result.stopped)}")
        file.save(encounter)
    _warn(remarks)
    _print_state(encounter, json=args.json)


def _cause(command: str, error: GaolerError) -> str:
    """Say why a command failed. Its gear may be unknown only because the pack has a mistake."""
    from core.storage.packs import broken_pack_of

    if isinstance(error, BadInput) and (problem := broken_pack_of(re.split(r"[\s=,]", command))):
        return f"That gear is in {problem.path.name}. Mend the pack, and try again."
    return str(error)


def _forecast(args: argparse.Namespace) -> None:
    from core.forecast.report import forecast_json, forecast_text
    from core.rules.look_ahead import horizon_of, seconds_ahead

    encounter = _open(args.file).load()
    horizon = horizon_of(encounter) if args.horizon is None else seconds_ahead(encounter, args.horizon)
    if args.json:
        _print_json(forecast_json(encounter, horizon))
    else:
        _print(forecast_text(encounter, horizon))


def _sheet(args: argparse.Namespace) -> None:
    encounter = _open(args.file).load()
    with _needing_qt():
        from gui.printing.headless import write_sheet
    write_sheet(
        encounter, args.out, players=args.players, card=args.player, cards=args.cards, paper=args.paper
    )


def _import(args: argparse.Namespace) -> None:
    from core.importers.adding import import_files
    from core.play.engine import apply

    file = _open(args.file)
    with file.locked():
        encounter = file.load()
        arrivals, remarks = import_files(encounter, args.sources, {"hidden": True} if args.hidden else {})
        encounter = apply(encounter, arrivals).encounter
        file.save(encounter)
    _warn(remarks)
    _print_state(encounter, json=args.json)


_COMMANDS = {"show": _show, "do": _do, "forecast": _forecast, "sheet": _sheet, "import": _import}
