"""What a file's name says of its content."""

import fnmatch
import functools
import os
import re
from pathlib import PurePath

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
_COMPRESSED = re.compile(r"\.(?:gz|bz2|xz|lzma|zst)\Z")
_PROSE_NAME = re.compile(
    r"(?:readme|change_?log|changes|contributing|news|(?:release[-_]?)?notes|todo|faq|hacking)(?:[-_.]|\Z)"
)
# What may follow such a name after a dot: a language, a system or a version, as in README.en.
_PROSE_ENDING = re.compile(
    r"[a-z]{2}(?:[-_][a-z]{2})?|\d+|1st|old|debian|source|unix|linux|win\w*|mac\w*|dev"
)

# Text files that programs read.
_DATA_NAMES = re.compile(
    r"(?:cmake(?:lists|cache)|robots|conanfile|entry_points|top_level|sources|dependency_links|runtime|apt"
    r"|packages|namespace_packages|meson_options|compile_flags|(?:app-)?ads|vocab|merges|llvmbuild"
    r"|(?:spelling[-_])?word_?list|stop_?words)\.txt"
)
_LISTS = {"requirements", "requirement", "requires", "reqs", "constraints", "deps"}
# `requirements-dev.txt` lists packages, but `requirements-analysis.txt` may not, so its content decides.
_LIST_KIND = re.compile(
    r".{0,4}|.*\d.*|(?:build|test|lint|extra|develop|prod|doc|typ|bench|check|min|opt|pin|dev|example).*"
    r"|common|local|default|frozen|freeze|latest|lowest|oldest|release|runtime|staging|tools|style|sphinx"
    r"|server|client|setup|install|windows|linux|macos|conda|coverage|deploy|format|nightly|python|torch"
)

# Pygments knows the names of source files. It lacks these, and it also colours some prose.
_DATA_SUFFIXES = re.compile(
    r"csv|tsv|psv|tab|dat|lock|sum|mod|in|pip|env|conf|config|ipynb|svg|map|dic|aff|arpa|pem|sty|cls|bbl|mdc"
    r"|cjs|mts|cts|svelte|astro|jsonc|plist|geojson|gradle|\w*ignore|git\w+|editorconfig|\w+rc"
)
_DATA_FILES = {"pipfile", "procfile", "gemfile", "jenkinsfile", "justfile", "containerfile", "codeowners"}
_COLOURED_PROSE = {"eml", "srt", "org", "wiki"}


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
    suffixes, others = _source_names()
    return bool(dot and suffix in suffixes) or bool(others.match(name))


@functools.cache
def _source_names() -> tuple[set[str], re.Pattern[str]]:
    """Plain suffixes, and one pattern for the other names. No lexer is imported."""
    from pygments.lexers import get_all_lexers  # type: ignore[import-untyped, unused-ignore]

    globs = {glob.lower() for _, _, globs, _ in get_all_lexers(plugins=False) for glob in globs}
    simple = {glob for glob in globs if re.fullmatch(r"\*\.\w+", glob)}
    return {glob[2:] for glob in simple}, re.compile("|".join(map(fnmatch.translate, globs - simple)))
