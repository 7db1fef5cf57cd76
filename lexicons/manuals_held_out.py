"""Whole documents, in their own syntax, from projects that the shipped model and vocabulary never saw."""

import re
import struct
import zlib

from lexicons import packages

# Debian source packages, and their documents.
PROJECTS = {
    "asciidoctor": "docs/modules/**/*.adoc *.adoc",
    "borgbackup": "docs/*.rst docs/internals/*.rst docs/deployment/*.rst",
    "botan": "doc/**/*.rst news.rst",
    "curl": "docs/*.md CHANGES",
    "eslint": "docs/*-guide/*.md docs/rules/*.md",
    "etcd": "Documentation/**/*.md",
    "httpx": "docs/**/*.md *.md",
    "kakoune": "doc/**/*.asciidoc README.asciidoc",
    "libpng1.6": "libpng-manual.txt CHANGES",
    "libtomcrypt": "doc/*.tex changes",
    "libtommath": "doc/*.tex changes.txt",
    "libuv1": "docs/src/**/*.rst ChangeLog *.md",
    "libzstd": "doc/*.md programs/*.md *.md CHANGELOG",
    "ninja-build": "doc/*.asciidoc",
    "nng": "docs/**/*.adoc *.adoc",
    "prometheus": "docs/**/*.md *.md",
    "pydantic": "docs/**/*.md HISTORY.md",
    "python-aiohttp": "docs/*.rst CHANGES.rst",
    "python-attrs": "docs/*.md docs/*.rst *.md",
    "python-escript": "doc/user/*.tex doc/inversion/*.tex doc/cookbook/*.tex",
    "python-mkdocs": "docs/**/*.md",
    "python-trio": "docs/source/*.rst",
    "qd": "docs/*.tex",
    "rails": "guides/source/*.md",
    "redis": "00-RELEASENOTES *.md MANIFESTO",
    "spooles": "**/*.tex",
    "tmux": "CHANGES",
    "xonsh": "docs/*.rst *.rst",
    "yosys": "manual/CHAPTER_*.tex manual/APPNOTE_*.tex CHANGELOG README.md",
}
MOST_WORDS = 160_000  # from one project
LEAST_WORDS = 50  # in one file
NOVELS = {"Emma": "EMMA", "Persuasion": "Persuasion"}  # and their first lines


def held_out(folder):
    """Yields (project, path, text). A chapter of a novel counts as a file."""
    for project, patterns in PROJECTS.items():
        root, words = packages.debian_source(folder, project), 0
        files = dict.fromkeys(file for pattern in patterns.split() for file in sorted(root.glob(pattern)))
        for file in files:
            text = file.read_text("utf-8", "replace")
            if words < MOST_WORDS and len(text.split()) >= LEAST_WORDS and not file.is_symlink():
                words += len(text.split())
                yield project, str(file.relative_to(root)), text
    for title, text in novels(folder):
        for number, chapter in enumerate(re.split(r"(?im)^(?=chapter [\dIVXL]+\s*$)", text)):
            if len(chapter.split()) >= LEAST_WORDS:
                yield f"fiction/{title}", f"{number:02}.txt", chapter


def novels(folder):
    samples = packages.debian_source(folder, "golang-github-klauspost-compress") / "testdata"
    yield "Tom Sawyer", (samples / "Mark.Twain-Tom.Sawyer.txt").read_text("utf-8")
    database = next(packages.debian(folder, "r-cran-janeaustenr").rglob("Rdata.rdb"))
    books = {lines[0]: "\n".join(lines) for lines in r_strings(database.read_bytes())}
    for title, first in NOVELS.items():
        yield title, books[first]


def r_strings(data):
    """The vectors of strings in one of R's lazy-load databases, each a length and a zlib stream."""
    while data:
        stream = zlib.decompressobj()
        vector, data = stream.decompress(data[4:]), stream.unused_data
        at, lines = vector.index(b"\0\0\0\x10") + 8, []
        while at < len(vector):
            (size,) = struct.unpack_from(">i", vector, at + 4)
            lines.append(vector[at + 8 : at + 8 + size].decode("utf-8", "replace"))
            at += 8 + size
        yield lines
