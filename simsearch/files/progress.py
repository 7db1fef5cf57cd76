"""Progress bars for long work."""

import sys
from collections.abc import Iterable


def track[T](items: Iterable[T], label: str, show: bool, total: int | None = None) -> Iterable[T]:
    """Draw a bar on stderr while `items` is consumed, if `show` is set and stderr is a terminal."""
    if not (show and sys.stderr and sys.stderr.isatty()):  # even a hidden bar starts a process, for its lock
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, total=total, leave=False, unit_scale=True)
