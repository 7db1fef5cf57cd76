"""A corpus of technical prose, from permissively licensed manuals: python -m lexicons.manuals FOLDER

The packages are fetched into FOLDER, and their prose and code are kept there for the other recipes.
The projects on which the checkers are fitted or measured are left out.
"""

import argparse
import json
import re
import zlib
from collections import Counter
from pathlib import Path

import lxml.etree
import lxml.html

from lexicons import packages
from lexicons.manuals_held_out import held_out

__all__ = ["held_out", "manuals", "prose"]

# Debian packages. Manuals that share their writers are one project, since they share misspellings too.
PROJECTS = {
    "Allegro": "allegro5-doc",
    "Ant": "ant-doc",
    "Apache httpd": "apache2-doc",
    "Boost": "libboost1.81-doc",
    "Ceres": "ceres-solver-doc",
    "CherryPy": "python-cherrypy3-doc",
    "Chez Scheme": "chezscheme-doc",
    "CMake": "cmake-doc",
    "CoffeeScript": "coffeescript-doc",
    "cryptography": "python-cryptography-doc",
    "Django": "python-django-doc",
    "Django REST framework": "python-djangorestframework-doc",
    "DPDK": "dpdk-doc",
    "Emscripten": "emscripten-doc",
    "Erlang": "erlang-doc",
    "Flask": "python-flask-doc python-werkzeug-doc",
    "Ganeti": "ganeti-doc",
    "GHC": "ghc-doc",
    "Go": "golang-1.19-doc",
    "IPython": "python-ipython-doc",
    "Kerberos": "krb5-doc",
    "LLVM": "llvm-16-doc clang-16-doc",
    "Nim": "nim-doc",
    "Node.js": "nodejs-doc",
    "Open vSwitch": "openvswitch-doc",
    "OpenStack": "nova-doc neutron-doc keystone-doc swift-doc",
    "PostgreSQL": "postgresql-doc-15",
    "pytest": "python-pytest-doc",
    "Python": "python3.11-doc",
    "Racket": "racket-doc",
    "Ren'Py": "renpy-doc",
    "SCons": "scons-doc",
    "Scrapy": "python-scrapy-doc",
    "setuptools": "python-setuptools-doc",
    "Sphinx": "sphinx-doc",
    "SQLAlchemy": "python-sqlalchemy-doc",
    "SQLite": "sqlite3-doc",
    "SWI-Prolog": "swi-prolog-doc",
    "SymPy": "python-sympy-doc python-mpmath-doc",
    "Tomcat": "tomcat10-docs",
    "Tornado": "python-tornado-doc",
    "Twisted": "twisted-doc",
    "UIMA": "uima-doc",
    "Varnish": "varnish-doc",
    "Zsh": "zsh-doc",
}
MOST_WORDS = 700_000  # of one project's prose
# Source listings, indexes, generated references, translations, and others' standards under other terms.
SKIPPED = re.compile(
    r"/(_modules|src|apidocs?|javadoc|jdbc\d?|srfi[\w-]*|r[56]rs[\w-]*|(dpdk|twisted[\w-]*)/(\w+/)*api"
    r"|manual/(?!en/)[a-z]{2}(-br|-cn)?|contributor/api)/|genindex|doc-index|py-modindex|(?i:licen[cs]e|gpl)"
)
MEASURED = re.compile(r"numpy|scipy|pandas|celery|kombu|fastify", re.IGNORECASE)

BLOCKS = "p li dd dt td th div h1 h2 h3 h4 h5 h6 title caption blockquote section ul ol dl pre".split()  # noqa: SIM905
CODE = {"pre", "code", "tt", "kbd", "samp", "var", "math"}
CODE_CLASS = re.compile(r"\b(Rkt\w+|stt|math|sig|code|literal|src|pre|type|guilabel-code|Identifier)\b")
FURNITURE_CLASS = re.compile(r"headerlink|sidebar|toctree|tocset|footer|navheader|related|breadcrumb")
IDENTIFIER = re.compile(r"[A-Za-z]+")
PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
BREAK = "\ue000"
OPAQUE = "`x`"


def read_page(data):
    """The paragraphs, items and headings of a page of HTML, and its code."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    text = re.sub(r"^\s*<\?xml.*?>|[\0-\x08\x0b\x0c\x0e-\x1f\xad\u200b\ufffe\uffff]", "", text)
    root = lxml.html.document_fromstring(text + "<p></p>")
    lxml.etree.strip_elements(root, lxml.etree.Comment, "script", "style", "nav", "head", with_tail=False)
    code = []
    for element in list(root.iter(lxml.etree.Element)):
        kind = element.get("class", "")
        if element.tag in CODE or (kind and CODE_CLASS.search(kind)):
            code.append(" ".join(element.itertext()))
            element.clear(keep_tail=True)
            element.text = "" if element.tag in BLOCKS else OPAQUE
        elif kind and element.tag != "body" and FURNITURE_CLASS.match(kind):
            element.clear(keep_tail=True)
    for element in root.iter(*BLOCKS, "br"):
        mark = " " if element.tag == "br" else BREAK
        element.text, element.tail = mark + (element.text or ""), mark + (element.tail or "")
    lines = (" ".join(line.split()) for line in root.text_content().split(BREAK))
    return [re.sub(r"`x`(\s*`x`)+", OPAQUE, line) for line in lines if is_prose(line)], " ".join(code)


def is_prose(line):
    words = line.split()
    plain = sum(word.strip('.,:;?!()"“”').replace("'", "").replace("’", "").isalpha() for word in words)
    return plain >= max(2, 0.6 * len(words)) and not MEASURED.search(line)


def read_project(folder, names):
    lines, identifiers = {}, set()
    pages = {
        f"/{file.relative_to(root)}": file
        for root in (packages.debian(folder, name) for name in names.split())
        for file in root.rglob("*.htm*")
        if file.suffix in (".html", ".htm") and file.is_file() and not file.is_symlink()
    }
    # Shuffled, so that the first MOST_WORDS are a fair sample.
    for path in sorted(pages, key=lambda path: (zlib.crc32(path.encode()), path)):
        if not SKIPPED.search(path):
            paragraphs, code = read_page(pages[path].read_bytes())
            lines |= dict.fromkeys(paragraphs)
            identifiers.update(IDENTIFIER.findall(code))
    parts = {part.lower() for name in identifiers for part in (name, *PART.findall(name))}
    return {"prose": list(lines), "code": sorted(parts)}


def manuals(folder):
    """Yields each project's name, lines of prose and words of code. No line is given twice."""
    seen = set()
    for project, names in PROJECTS.items():
        cache = Path(folder) / "read" / f"{project}.json"
        if not cache.exists():
            cache.parent.mkdir(parents=True, exist_ok=True)
            cache.write_text(json.dumps(read_project(folder, names)))
        manual, lines = json.loads(cache.read_text()), []
        for line in manual["prose"]:
            letters = " ".join(IDENTIFIER.findall(line))
            if letters not in seen:
                seen.add(letters)
                lines.append(line)
        yield project, lines, manual["code"]


def sample(lines):
    words = 0
    for line in lines:
        words += line.count(" ") + 1
        if words > MOST_WORDS:
            return
        yield line


def prose(folder):
    """The corpus, in which no project dominates."""
    for _, lines, _ in manuals(folder):
        yield from sample(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    sizes = Counter()
    for project, lines, code in manuals(parser.parse_args().folder):
        sizes[project] = sum(len(line.split()) for line in sample(lines))
        print(f"{project}: {sizes[project]:,} words of prose, {len(code):,} distinct in code", flush=True)
    print(f"{sizes.total():,} words")


if __name__ == "__main__":
    main()
