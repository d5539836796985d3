"""Reading within the size limit, writing that is whole or not at all, and taking turns."""

import errno
import glob
import hashlib
import io
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from yaml.reader import Reader, ReaderError

from core.model.errors import BadInput, GaolerError
from core.model.progress import Progress, unwatched
from core.schema.nodes import MOST_BYTES, TOO_LARGE
from core.schema.problems import problem_at
from core.storage import folders

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOCK_PATIENCE = 30.0  # seconds
_PAUSES = (0.01, 0.02, 0.02, *(0.05,) * 39)  # seconds between tries at a file that is in use; 2 in all
NOT_ORDINARY = "It is not an ordinary file"
_IN_USE = "Another program may have the file open, such as a viewer, a virus scanner or a sync folder"
_NOT_TEXT = "The file is in another encoding, holds a control character or is damaged. Save it as UTF-8 text."


class SaveFailed(GaolerError):
    """Nothing was written, and the old file is whole."""


class ChangedOutside(GaolerError):
    """Saving would overwrite what something else wrote."""


def cause(error: Exception) -> str:
    """Return the reason for an error in the system's words, with no number and no full stop."""
    return f"{getattr(error, 'strerror', None) or error}".rstrip(".")


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def path_key(path: Path) -> str:
    """Return a key that is the same for every path to one file."""
    return fingerprint(os.fsencode(os.path.normcase(os.path.realpath(path))))


def is_special(path: Path) -> bool:
    """Whether a path is there but is no ordinary file. Opening a pipe, for one, would wait for ever."""
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except (OSError, ValueError):
        return False  # opening it will say what is wrong


def is_missing(path: Path) -> bool:
    """Whether a file is known not to be there. One that cannot be reached may be."""
    try:
        path.stat()
    except (OSError, ValueError) as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def read_ordinary(path: Path) -> bytes:
    """Read a file that the GM has not named, and that therefore must not be a pipe. Raises `BadInput`."""
    if is_special(path):
        raise BadInput(f"Cannot read {path}: {NOT_ORDINARY}.")
    return read_bytes(path)


def read_bytes(path: Path) -> bytes:
    """A file's content, up to the size limit. Raises `BadInput`."""
    data = bytearray()
    try:
        with path.open("rb") as source:
            while len(data) <= MOST_BYTES and (chunk := source.read(io.DEFAULT_BUFFER_SIZE)):
                data += chunk
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {path}: {cause(error)}.") from error
    if len(data) > MOST_BYTES:
        raise BadInput(TOO_LARGE)
    return bytes(data)


def first_bytes(path: Path, count: int) -> bytes:
    """The start of a file, which is empty if the file is not there. Raises `OSError`."""
    try:
        with path.open("rb") as source:
            return source.read(count)
    except FileNotFoundError:
        return b""


def decode(data: bytes) -> str:
    """Return the text in UTF-8, or in UTF-16 with its byte-order mark, as YAML prescribes."""
    try:
        text: str = Reader(data).prefix(len(data))
    except ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise problem_at(line, _NOT_TEXT) from None
    return text.removeprefix("\ufeff").removesuffix("\0")


def patiently(step: Callable[[], object], progress: Progress = unwatched) -> None:
    """Take a step, trying again for a moment while it is refused.

    Windows will not rename or delete a file that another program has open, and scanners open each new one.
    """
    for pause in _PAUSES:
        with suppress(PermissionError):
            step()
            return
        progress(0)
        time.sleep(pause)
    try:
        step()
    except PermissionError as error:
        raise PermissionError(error.errno, f"{cause(error)}. {_IN_USE}") from error


def wait_until_readable(path: Path, progress: Progress = unwatched) -> None:
    """Wait for a program that shares the file with no other. Raises `PermissionError` if that lasts."""
    if path.is_file():
        with suppress(FileNotFoundError):
            patiently(lambda: path.open("rb").close(), progress)


def write_safely(
    path: Path, data: bytes, last_check: Callable[[], object] = lambda: None, progress: Progress = unwatched
) -> None:
    """Replace the file in one step, so that a crash or an `OSError` leaves the old one whole.

    `last_check` runs just before each try at that step, and `progress` between tries. Either can raise to
    call it off.
    """
    target = Path(os.path.realpath(path))  # replacing a symbolic link would cut it from its file
    permissions = _permissions(target)
    prefix = f".{target.name[:40]}.{path_key(target)[:8]}."
    for leftover in target.parent.glob(f"{glob.escape(prefix)}*.tmp"):  # from a save that was killed
        with suppress(OSError):
            leftover.unlink()
    temporary = target.with_name(f"{prefix}{os.urandom(4).hex()}.tmp")

    def put_in_place() -> None:
        last_check()  # whatever had the file open may have been writing to it
        temporary.replace(target)

    try:
        with temporary.open("xb") as out:
            if permissions is not None:
                with suppress(PermissionError):  # memory sticks and some shares have none to set
                    temporary.chmod(permissions)
            out.write(data)
            out.flush()
            _sync(out.fileno())
        patiently(put_in_place, progress)
    finally:
        with suppress(OSError):
            temporary.unlink()
    _sync_folder(target.parent)


def append(path: Path, text: str) -> None:
    """Add text to the end of a file, making the file and its folder if need be. Raises `OSError`."""
    if is_special(path):
        raise OSError(errno.EINVAL, NOT_ORDINARY)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8", errors="backslashreplace") as out:
        out.write(text)


def _permissions(target: Path) -> int | None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, NOT_ORDINARY)
    if not (mode & 0o222 and os.access(target, os.W_OK)):  # a rename would take no notice
        raise OSError(errno.EACCES, "The file is read-only")
    return stat.S_IMODE(mode)


def _sync(descriptor: int) -> None:
    """Wait until what was written is on the disk. On macOS, `fsync` leaves it in the drive's own cache."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl  # Windows has none

        with suppress(OSError):  # some shares and memory sticks cannot do it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut, on systems that let a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def taking_turns(path: Path, progress: Progress = unwatched) -> Iterator[None]:
    """Keep other Gaoler processes from saving this file. One thread may nest it."""
    from filelock import FileLock  # slow to import, and only a save needs it

    with ExitStack() as held:
        try:
            folders.locks().mkdir(parents=True, exist_ok=True)
            lock = FileLock(folders.locks() / f"{path_key(path)}.lock", is_singleton=True)
            held.enter_context(_acquire(lock, path, progress))
        except OSError:
            pass  # A full home folder must not bar a save elsewhere, and the fingerprint still guards it.
        yield


def _acquire(lock: "BaseFileLock", path: Path, progress: Progress) -> AbstractContextManager[object]:
    from filelock import Timeout

    deadline = time.monotonic() + LOCK_PATIENCE
    while time.monotonic() < deadline:
        with suppress(Timeout):
            return lock.acquire(timeout=0.05, poll_interval=0.01)
        progress(0)
    raise SaveFailed(f"Another Gaoler is still busy with {path.name}. Try again.")


def yaml_files(folder: Path) -> list[Path]:
    """List the YAML files in a folder, which need not be there."""
    with suppress(OSError):
        found = sorted(folder.iterdir())
        return [path for path in found if path.suffix.lower() in (".yaml", ".yml") and path.name[0] != "."]
    return []
