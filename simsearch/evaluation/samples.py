"""Text with known errors, and findings on it, as JSON Lines."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from simsearch.checkers.finding import Finding
from simsearch.errors import FileError
from simsearch.files import streams
from simsearch.files.arguments import expect_path
from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error


class Mistake(NamedTuple):
    """`text[start:end]` should be `correction`, which is None if it is not known."""

    start: int
    end: int
    correction: str | None


class Labelled(Mistake):
    """A Mistake with a type, or other right corrections. It still unpacks into three."""

    type: str | None
    alternatives: Sequence[str]

    def __new__(
        cls,
        start: int,
        end: int,
        correction: str | None,
        type: str | None = None,
        alternatives: Sequence[str] = (),
    ) -> Labelled:
        error = tuple.__new__(cls, (start, end, correction))
        error.type, error.alternatives = type, alternatives
        return error


class Sample(NamedTuple):
    text: str
    errors: list[Mistake]

    @classmethod
    def spoiled(cls, clean: str, changes: Iterable[tuple[int, int, str]]) -> Sample:
        """The sample made by putting each wrong text in place of a span of `clean`, in order."""
        pieces, errors, done, shift = [], [], 0, 0
        for start, end, wrong in changes:
            pieces += [clean[done:start], wrong]
            errors.append(Mistake(start + shift, start + shift + len(wrong), clean[start:end]))
            shift += len(wrong) - (end - start)
            done = end
        return cls("".join([*pieces, clean[done:]]), errors)

    def to_json(self) -> str:
        errors = [error._asdict() | getattr(error, "__dict__", {}) for error in self.errors]
        return json.dumps({"text": self.text, "errors": errors}, ensure_ascii=False)


def read_samples(path: StrPath) -> list[Sample]:
    """Lines such as {"text": "teh end", "errors": [{"start": 0, "end": 3, "correction": "the"}]}.

    An error may also have a "type", and a list of "alternatives" to its correction.
    """
    if not (samples := list(_records(path, _sample))):
        raise FileError(f"{path}: holds no samples")
    return samples


def read_findings(path: StrPath) -> list[list[Finding]]:
    """For each sample in turn, a line such as [{"start": 0, "end": 3, "suggestions": ["the"]}].

    A finding may have a "confidence" too, and the list may be the "findings" of an object.
    """
    return list(_records(path, _findings))


def _records[T](path: StrPath, parse: Callable[[Any], T]) -> Iterator[T]:
    for number, line in enumerate(streams.lines(expect_path(path)), 1):
        try:
            if line.strip():
                yield parse(json.loads(line))
        except json.JSONDecodeError as error:
            cause = f"not JSON Lines, which has one whole record a line: {error.msg} at column {error.colno}"
            raise line_error(path, number, cause) from error
        except KeyError as error:
            raise line_error(path, number, f"the field {error} is missing") from error
        except (OverflowError, RecursionError, TypeError, ValueError) as error:
            raise line_error(path, number, str(error)) from error


def _sample(record: Any) -> Sample:
    text = _expect(_expect(record, dict, "a line")["text"], str, "text")
    errors: list[Mistake] = []
    for error in _expect(record["errors"], list, "errors"):
        start, end = _span(error)
        if end > len(text):
            raise ValueError(f"an error ends at {end}, past the end of the text")
        correction, kind = _optional_text(error, "correction"), _optional_text(error, "type")
        listed = _expect(error.get("alternatives") or [], list, "alternatives")
        others = [_expect(other, str, "an alternative") for other in listed]
        if kind or others:
            errors.append(Labelled(start, end, correction, kind, others))
        else:
            errors.append(Mistake(start, end, correction))
    return Sample(text, errors)


def _findings(record: Any) -> list[Finding]:
    findings = []
    for item in _expect(record["findings"] if isinstance(record, dict) else record, list, "findings"):
        start, end = _span(item)
        offered = _expect(item.get("suggestions", []), list, "suggestions")
        suggestions = [_expect(word, str, "a suggestion") for word in offered]
        confidence = _number(item.get("confidence", 1), "confidence")
        if not 0 <= confidence <= 1:
            raise ValueError(f"confidence must be from 0 to 1, not {confidence}")
        findings.append(Finding(start, end, item.get("text", ""), suggestions, confidence, "", ""))
    return findings


def _span(item: Any) -> tuple[int, int]:
    start, end = (_number(_expect(item, dict, "a span")[name], name) for name in ("start", "end"))
    if not (0 <= start <= end and start.is_integer() and end.is_integer()):
        raise ValueError(f"{start:g} to {end:g} is not a span")
    return int(start), int(end)


def _optional_text(record: dict[str, Any], name: str) -> str | None:
    return None if record.get(name) is None else _expect(record[name], str, name)


def _number(value: Any, name: str) -> float:
    try:
        return float(value)
    except TypeError, ValueError:
        raise ValueError(f"{name} must be a number, not {json.dumps(value)[:40]}") from None


def _expect[T](value: Any, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
    return value
