"""Progress bars for long work."""

from collections.abc import Iterable


def track[T](items: Iterable[T], label: str, show: bool, total: int | None = None) -> Iterable[T]:
    """Draw a bar on stderr while `items` is consumed, if `show` is set and stderr is a terminal."""
    if not show:
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, total=total, disable=None, leave=False, unit_scale=True)
