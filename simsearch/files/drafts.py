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


@contextlib.contextmanager
def beside(target: str) -> Iterator[BinaryIO]:
    """A new file in the folder of `target`. It is removed at the end, unless it has been renamed."""
    name = os.path.join(os.path.dirname(target), f".simsearch-{os.urandom(6).hex()}.tmp")
    # Until it has the permissions of the old file, nobody else may open it.
    mode = 0o600 if os.path.exists(target) else 0o666
    with _temporary(name), open(name, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
        yield file


@contextlib.contextmanager
def scratch_folder() -> Iterator[None]:
    """Gather all that `tempfile` makes in one folder, which is removed as a draft is."""
    import tempfile

    outer = tempfile.gettempdir()
    name = os.path.join(outer, f"simsearch-{os.urandom(6).hex()}")
    with _temporary(name):
        os.mkdir(name, 0o700)
        tempfile.tempdir = name
        try:
            yield
        finally:
            tempfile.tempdir = outer


def inherit(file: BinaryIO, target: str) -> list[str]:
    """Give a draft the owner, extended attributes and mode of `target`. Return what it could not be given."""
    draft = file.fileno()  # in a shared folder, its name could be made to lead elsewhere
    old, new, lost = os.stat(target), os.stat(draft), []
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, -1, old.st_gid)  # apart, since a user may change the group but not the owner
            os.chown(draft, old.st_uid, -1)
        except OSError:
            lost.append("owner or group")
    try:
        _copy_attributes(draft, target)
    except OSError:
        lost.append("extended attributes")
    # Last, since a change of owner clears the set-ID bits.
    os.chmod(draft if os.chmod in os.supports_fd else file.name, stat.S_IMODE(old.st_mode))
    return lost


def _copy_attributes(draft: int, target: str) -> None:
    """Access control lists are attributes too, and a new file may have taken one from its folder."""
    wanted, present = _attributes(target), _attributes(draft)
    for name in present.keys() - wanted.keys():
        os.removexattr(draft, name)
    for name, value in wanted.items() - present.items():
        os.setxattr(draft, name, value)


def _attributes(path: str | int) -> dict[str, bytes]:
    try:
        names = os.listxattr(path)
    except AttributeError, OSError:  # the platform or the file system has none
        return {}
    return {name: os.getxattr(path, name) for name in names}


@contextlib.contextmanager
def _temporary(name: str) -> Iterator[None]:
    try:
        _drafts.add(name)
        _swap_handlers(signal.SIG_DFL, _stop)
        yield
    finally:
        _remove(name)
        _drafts.discard(name)
        if not _drafts:
            _swap_handlers(_stop, signal.SIG_DFL)


def _swap_handlers(old: object, new: signal._HANDLER) -> None:
    """A program's own handlers stay, and so does what nohup ignores."""
    for number in STOPS:
        if signal.getsignal(number) is old:
            with contextlib.suppress(ValueError):  # only the main thread may
                signal.signal(number, new)


def _stop(number: int, _: object) -> None:
    for name in list(_drafts):
        _remove(name)
    signal.signal(number, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):  # multiprocessing blocks it while it starts a process
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [number])
    signal.raise_signal(number)
    os._exit(128 + number)  # a container's first process is immune to its own signals


def _disown() -> None:
    """A forked worker leaves the drafts to its parent."""
    _drafts.clear()
    _swap_handlers(_stop, signal.SIG_DFL)


def _remove(name: str) -> None:
    with contextlib.suppress(OSError):
        if os.path.isdir(name):
            import shutil

            shutil.rmtree(name)
        else:
            os.unlink(name)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
