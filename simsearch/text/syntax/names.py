"""What a file's name says of its content."""

import contextlib
import fnmatch
import functools
import os
import re
from pathlib import PurePath
from typing import TYPE_CHECKING

from simsearch.text.patterns import later

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_SUFFIXES = {
    suffix: syntax
    for syntax, suffixes in {
        "plain": "txt text",
        "markdown": "md markdown mdown mkd rmd qmd",
        "mdx": "mdx",
        "rst": "rst rest",
        "html": "html htm xhtml",
        "latex": "tex ltx",
        "asciidoc": "adoc asciidoc asc",
    }.items()
    for suffix in suffixes.split()
}
_COMPRESSED = later(r"\.(?:gz|bz2|xz|lzma|zst)\Z")
_PROSE_NAME = later(
    r"(?:readme|change_?log|changes|contributing|news|(?:release[-_]?)?notes|todo|faq|hacking)(?:[-_.]|\Z)"
)
# What may follow such a name after a dot: a language, a system or a version, as in README.en.
_PROSE_ENDING = later(r"[a-z]{2}(?:[-_][a-z]{2})?|\d+|1st|old|debian|source|unix|linux|win\w*|mac\w*|dev")

# Text files that programs read.
_DATA_NAMES = later(
    r"(?:cmake(?:lists|cache)|robots|conanfile|entry_points|top_level|sources|dependency_links|runtime|apt"
    r"|packages|namespace_packages|meson_options|compile_flags|(?:app-)?ads|vocab|merges|llvmbuild"
    r"|(?:spelling[-_])?word_?list|stop_?words)\.txt"
)
_LISTS = {"requirements", "requirement", "requires", "reqs", "constraints", "deps"}
# `requirements-dev.txt` lists packages, but `requirements-analysis.txt` may not, so its content decides.
_LIST_KIND = later(
    r".{0,4}|.*\d.*|(?:build|test|lint|extra|develop|prod|doc|typ|bench|check|min|opt|pin|dev|example).*"
    r"|common|local|default|frozen|freeze|latest|lowest|oldest|release|runtime|staging|tools|style|sphinx"
    r"|server|client|setup|install|windows|linux|macos|conda|coverage|deploy|format|nightly|python|torch"
)

# Pygments knows the names of source files. It lacks these, and it also claims some prose, as README.fa.
_DATA_SUFFIXES = later(
    r"csv|tsv|psv|tab|dat|lock|sum|mod|in|pip|env|conf|config|ipynb|svg|map|dic|aff|arpa|pem|sty|cls|bbl|mdc"
    r"|cjs|mts|cts|svelte|astro|jsonc|plist|geojson|gradle|\w*ignore|git\w+|editorconfig|\w+rc"
)
_DATA_FILES = {"pipfile", "procfile", "gemfile", "jenkinsfile", "justfile", "containerfile", "codeowners"}
_COLOURED_PROSE = {"eml", "srt", "org", "wiki", "texi", "texinfo", "txi", "ad"}
_COLOURED_PROSE |= {"fountain", "markless", "mess", "journal", "fa"}

LONGEST_SOURCE = 2_000_000  # characters. A longer file was made by a program
# Their comments are checked, but the files are never changed.
_DATA_LANGUAGES = {"yaml", "toml", "ini", "properties", "xml", "json5", "hocon"}
_DATA_LANGUAGES |= {"desktop", "systemd", "pkgconfig"}
# Pygments also colours documents, logs and transcripts, in which most of the text is no comment.
_NO_COMMENTS = later(
    r"text|output|markdown|restructuredtext|tex|html|org|\w*wiki\w*|tid|groff|scdoc|typst|email|mime|irc|pot"
    r"|w?diff|dpatch|json|jsonld|asc|bibtex|hexdump|\w+-?objdump|objdump\S*|.*(?:console|session|log)(?<!prolog)"
    r"(?<!verilog)|py2?tb|rbcon|erl|brainfuck|befunge|notmuch|todotxt|srt|debcontrol"
    r"|asciidoc|texinfo|fountain|markless|csv|fasta|gomod|hledger"
)
_BY_SUFFIX = {"h": "cpp", "hh": "cpp", "sql": "sql", "cjs": "javascript", "mts": "typescript"}
_BY_SUFFIX |= {"cts": "typescript", "pm": "perl", "t": "perl", "gradle": "groovy", "r": "splus"}
_USUAL = {"perl", "matlab", "fsharp", "gas", "nasm", "verilog", "php", "gdscript", "gherkin", "lean4", "make"}
# Pygments has a lexer for these, but they are built, or are data or lists of dependencies.
_NOT_PROGRAMS = later(
    r".*(?:[.-]min\.\w+|\.bundle\.js|[.-]lock(?:\.\w+)?|\.(?:svg|sum|dat|map|snap))|gemfile|podfile|go\.mod"
)


def syntax_of(path: str | os.PathLike[str]) -> str | None:
    """The syntax of a file, or None if its name does not show that it is prose."""
    name = _name(path)
    stem, dot, suffix = name.rpartition(".")
    if dot and suffix in _SUFFIXES:
        if suffix != "txt":
            return _SUFFIXES[suffix]
        if stem.endswith((".rst", ".md")):  # as Sphinx publishes its sources
            return _SUFFIXES[stem.rpartition(".")[2]]
        return None if _is_list(path) else "plain"
    if _PROSE_NAME.match(name) and (not dot or (_PROSE_ENDING.fullmatch(suffix) and not _is_source(name))):
        return "plain"
    return None


def is_code(path: str | os.PathLike[str]) -> bool:
    """Whether a file's name shows that it is source code, data or a list of dependencies."""
    return syntax_of(path) is None and (_is_list(path) or _is_source(_name(path)))


def language_of(path: str | os.PathLike[str]) -> str | None:
    """The programming language of a file whose comments are worth reading, by Pygments' name for it."""
    name = _name(path)
    if syntax_of(path) or _NOT_PROGRAMS.fullmatch(name):
        return None
    if "." in name and (language := _BY_SUFFIX.get(name.rpartition(".")[2])):
        return language
    languages = list(filter(is_language, _lexers_for(name)))
    return _likeliest(path, languages) if len(languages) > 1 else next(iter(languages), None)


def is_language(name: str) -> bool:
    return name in _languages()


def main_name(language: str) -> str:
    """Such as python for py."""
    return _languages()[language]


def is_data_language(language: str) -> bool:
    return main_name(language) in _DATA_LANGUAGES


def lexer_class(language: str) -> type[Lexer]:
    from pygments import lexers

    # Pygments 3 renamed the function. Pygments 2 must work too, since rich, and so transformers, needs it.
    find = getattr(lexers, "find_lexer_class_by_alias", None) or lexers.find_lexer_class_by_name
    return find(language)


def _name(path: str | os.PathLike[str]) -> str:
    return _COMPRESSED.sub("", os.path.basename(path).lower())


def _is_list(path: str | os.PathLike[str]) -> bool:
    name = _name(path)
    if not name.endswith(".txt") or _PROSE_NAME.match(name):
        return False
    if _DATA_NAMES.fullmatch(name) or _LISTS & {part.lower() for part in PurePath(path).parts[-3:-1]}:
        return True
    parts = set(re.split(r"[-_.]", name.removesuffix(".txt")))
    return bool(parts & _LISTS) and all(map(_LIST_KIND.fullmatch, parts - _LISTS))


def _is_source(name: str) -> bool:
    _, dot, suffix = name.rpartition(".")
    if dot and (suffix in _COLOURED_PROSE or (suffix.isdigit() and _PROSE_NAME.match(name))):
        return False
    if name in _DATA_FILES or name.startswith("dockerfile.") or (dot and _DATA_SUFFIXES.fullmatch(suffix)):
        return True
    return bool(_lexers_for(name))


def _lexers_for(name: str) -> list[str]:
    """The languages whose files may have this lower-case name. A whole name outranks a suffix."""
    _, dot, suffix = name.rpartition(".")
    suffixes, others, any_other = _source_names()
    if any_other.match(name):
        return [language for glob, language in others if fnmatch.fnmatchcase(name, glob)]
    return suffixes.get(suffix, []) if dot else []


@functools.cache
def _source_names() -> tuple[dict[str, list[str]], list[tuple[str, str]], re.Pattern[str]]:
    """The languages of each plain suffix, those of the other names, and one pattern for these."""
    suffixes: dict[str, list[str]] = {}
    others: list[tuple[str, str]] = []
    for aliases, globs in _lexers():
        for glob in dict.fromkeys(map(str.lower, globs)):
            if re.fullmatch(r"\*\.\w+", glob):
                suffixes.setdefault(glob[2:], []).append(aliases[0])
            else:
                others.append((glob, aliases[0]))
    return suffixes, others, re.compile("|".join(fnmatch.translate(glob) for glob, _ in others))


@functools.cache
def _languages() -> dict[str, str]:
    read = [aliases for aliases, _ in _lexers() if not _NO_COMMENTS.fullmatch(aliases[0])]
    return {alias: aliases[0] for aliases in read for alias in aliases}


def _lexers() -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The names of each of Pygments' languages and of its files. No lexer is imported."""
    from pygments.lexers import get_all_lexers

    return [(aliases or ("text",), globs) for _, aliases, globs, _ in get_all_lexers(plugins=False)]


def _likeliest(path: str | os.PathLike[str], languages: list[str]) -> str:
    """Where languages share a suffix, as MATLAB and Objective-C do, the start of the file decides."""
    start = ""
    if os.path.isfile(path):
        with contextlib.suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
            start = file.read(4096)
    return max(languages, key=lambda name: (lexer_class(name).analyse_text(start), name in _USUAL))
