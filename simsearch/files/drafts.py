"""A draft is the hidden file that takes another's place once it is whole. None outlives its run."""

import contextlib
import os
import signal
import stat
from collections.abc import Iterator
from typing import BinaryIO

# These end a process at once, with no `finally`.
STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

_drafts: set[str] = set()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_drafts.clear)


@contextlib.contextmanager
def beside(target: str) -> Iterator[BinaryIO]:
    """A new file in the folder of `target`. It is removed at the end, unless it has been renamed."""
    name = os.path.join(os.path.dirname(target), f".simsearch-{os.urandom(6).hex()}.tmp")
    # Until it has the permissions of the old file, nobody else may open it.
    mode = 0o600 if os.path.exists(target) else 0o666
    try:
        _drafts.add(name)
        _swap_handlers(signal.SIG_DFL, _stop)
        with open(name, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
            yield file
    finally:
        _remove(name)
        _drafts.discard(name)
        if not _drafts:
            _swap_handlers(_stop, signal.SIG_DFL)


def inherit(draft: str, target: str) -> list[str]:
    """Give a draft the owner, extended attributes and mode of `target`. Return what it could not be given."""
    old, new, lost = os.stat(target), os.stat(draft), []
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except OSError:
            lost.append("owner or group")
    try:
        _copy_attributes(draft, target)
    except OSError:
        lost.append("extended attributes")
    # Last, since a change of owner clears the set-ID bits.
    os.chmod(draft, stat.S_IMODE(old.st_mode))
    return lost


def _copy_attributes(draft: str, target: str) -> None:
    """Access control lists are attributes too, and a new file may have taken one from its folder."""
    wanted, present = _attributes(target), _attributes(draft)
    for name in present.keys() - wanted.keys():
        os.removexattr(draft, name)
    for name, value in wanted.items() - present.items():
        os.setxattr(draft, name, value)


def _attributes(path: str) -> dict[str, bytes]:
    try:
        names = os.listxattr(path)
    except (AttributeError, OSError):  # the platform or the file system has none
        return {}
    return {name: os.getxattr(path, name) for name in names}


def _swap_handlers(old: object, new: "signal._HANDLER") -> None:
    """A program's own handlers stay, and so does what nohup ignores."""
    for number in STOPS:
        if signal.getsignal(number) is old:
            with contextlib.suppress(ValueError):  # only the main thread may
                signal.signal(number, new)


def _stop(number: int, _: object) -> None:
    for name in list(_drafts):
        _remove(name)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # a container's first process is immune to its own signals


def _remove(name: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(name)
