"""Letter case: which spellings of an entry are right, and how suggestions follow the query."""

from collections.abc import Callable

Capitals = tuple[tuple[str, str], ...]  # as in Language


def spells(word: str, entry: str) -> bool:
    """Whether `word` is the entry as listed, at the start of a sentence, or in capitals."""
    return word == entry or word == entry.upper() or word == _capitalised(entry)


def readings(word: str) -> list[str]:
    """The word, and what else it may stand for: in capitals, ß is written SS."""
    if "SS" not in word or not word.isupper():
        return [word]
    first, *rest = word.split("SS", 4)
    found = [first]
    for part in rest:
        found = [start + joint + part for start in found for joint in ("SS", "ß")]
    return found


def style_of(word: str) -> Callable[[str], str] | None:
    """What to do to a suggestion so that it is written like `word`, if anything."""
    if word.isupper() and sum(map(str.isupper, word)) > 1:
        return str.upper
    first = next(filter(str.isalpha, word), "")
    return _capitalised if first.istitle() else None


def lowered(word: str, capitals: Capitals) -> str:
    """Lower case, in a language with capitals of its own."""
    for small, capital in capitals:
        word = word.replace(capital, small)
    return word.lower()


def written_like(word: str, entry: str, capitals: Capitals) -> str:
    """The entry in the style of `word`, in such a language."""
    style = style_of(word)
    if style is None:
        return entry
    for small, capital in capitals:
        if style is str.upper:
            entry = entry.replace(small, capital)
        elif entry.startswith(small) and entry.islower():
            return capital + entry.removeprefix(small)
    return style(entry)


def _capitalised(entry: str) -> str:
    if entry.islower() and entry[0] != "'":
        return entry.capitalize()
    # A capital inside the first word is deliberate: iPhone.
    if not entry.partition(" ")[0].islower():
        return entry
    start = len(entry) - len(entry.lstrip("'"))
    return entry[:start] + entry[start : start + 1].title() + entry[start + 1 :]


def unfolded(key: str) -> list[str]:
    """The lower-case words that `str.casefold` may have made this one of."""
    if key.endswith("σ"):
        return [key[:-1] + "ς"]
    head, joint, tail = key.partition("ss")
    return [key, f"{head}ß{tail}"] if joint else [key]
