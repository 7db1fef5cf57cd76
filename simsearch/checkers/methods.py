"""Finding a method by its name, and combining methods.

A name is "trigram", or "masked:MODEL" with an argument, or a combination written as in Python:
"join(nonword, intersect(cohesion, 'masked:MODEL'))".
"""

import importlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from simsearch.checkers.combinations import Intersection, Join
from simsearch.checkers.finding import Method
from simsearch.checkers.supplies import Supplies
from simsearch.errors import InputError, InputTypeError
from simsearch.files.arguments import expect

if TYPE_CHECKING:
    import ast

# Each has a module with `create(supplies)`, imported only when chosen.
METHODS = {name: f"checkers.{name}" for name in ("nonword", "trigram", "masked", "cohesion", "domain")}
METHODS["seq2seq"] = "domain.seq2seq"
WITH_ARGUMENT = ("masked", "cohesion")  # their `create` also takes the text after the colon
OPERATORS = {kind.operator: kind for kind in (Join, Intersection)}
LONGEST = 2000  # characters in a name


class Combination(NamedTuple):
    """Parts that a Checker has yet to make."""

    operator: str
    parts: tuple[Choice, ...]


Choice = str | Method | Combination


def join(*methods: Choice) -> Choice:
    """A method that reports what any of these finds. Given only names it is a name, so it can be saved."""
    return _combined(Join.operator, methods)


def intersect(*methods: Choice) -> Choice:
    """A method that reports only the places that all of these flag. See `join`."""
    return _combined(Intersection.operator, methods)


def resolve(method: Choice, supplies: Supplies) -> Method:
    if isinstance(method, str):
        method = _parsed(method)
    if isinstance(method, Combination):
        return OPERATORS[method.operator](resolve_all(method.parts, supplies))
    if not isinstance(method, str):
        if isinstance(method, Method):
            return method
        raise InputTypeError("a method is a name, or an object with name, threshold and find")
    name, colon, argument = method.partition(":")
    if name not in METHODS:
        raise InputError(f"unknown method {name!r}; choose from {', '.join(METHODS)}")
    if colon and name not in WITH_ARGUMENT:
        raise InputError(f"the method {name!r} takes no argument")
    if colon and not argument:
        raise InputError(f"nothing follows the colon in {method!r}")
    create = importlib.import_module(f"simsearch.{METHODS[name]}").create
    made: Method = create(supplies, argument) if colon else create(supplies)
    return made


def resolve_all(methods: Iterable[Choice], supplies: Supplies) -> list[Method]:
    """Methods that run side by side. Beside "masked", that model reranks the suggestions of "nonword"."""
    chosen = list(methods)
    made = [resolve(method, supplies) for method in chosen]
    masked: Any = next((method for method in made if hasattr(method, "reranking")), None)
    return [
        masked.reranking(method) if masked and choice == "nonword" else method
        for choice, method in zip(chosen, made, strict=True)
    ]


def _combined(operator: str, parts: tuple[Choice, ...]) -> Choice:
    if not parts:
        raise InputError(f"{operator} needs at least one method")
    for part in parts:
        expect(part, Choice, "a method", "a name, or an object with name, threshold and find")
    names = [part for part in parts if isinstance(part, str)]
    if len(names) < len(parts):
        return Combination(operator, parts)
    written = (
        name if name in METHODS or not isinstance(_parsed(name), str) else repr(name) for name in names
    )
    return f"{operator}({', '.join(written)})"


def _parsed(text: str) -> str | Combination:
    if "(" not in text.partition(":")[0]:
        return text
    import ast

    if len(text) > LONGEST:
        raise InputError(f"a combination can have at most {LONGEST:,} characters")
    try:
        return _part(ast.parse(text.strip(), mode="eval").body)
    except MemoryError, RecursionError, SyntaxError, ValueError:
        raise InputError(
            f"cannot read the method {text!r}; write a combination like "
            "join(nonword, intersect(cohesion, 'masked:MODEL'))"
        ) from None


def _part(node: ast.expr) -> str | Combination:
    import ast

    match node:
        case ast.Name(name) | ast.Constant(str(name)):
            return name
        case ast.Call(ast.Name(operator), [_, *_] as parts, []) if operator in OPERATORS:
            return Combination(operator, tuple(map(_part, parts)))
    raise ValueError
