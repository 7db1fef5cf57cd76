"""One function a parser. Each takes any bytes and a scratch folder, and may raise only simsearch.Error."""

import contextlib
import functools
import itertools
import re

import projects
import xxhash
from damage import damaged

import simsearch
from simsearch import Checker, ContextModel, Suggester
from simsearch.checkers.confidence import default_calibration
from simsearch.editors.pipe import Session
from simsearch.files import storage
from simsearch.lexicon import pairs, personal, wordlists

PROSE = "The queen left there coats in the hall. They kept their café, and the knight is keen too."
TEXT = "Teh kween left there coats inthe hall, and the kni ght is keen to. London's cafe"
QUERIES = ["kween", "Queen", "abcd", "é", "ab" * 100]
APART = b"\n%%\n"  # between the two files of one input

ARPA = (
    b"\\data\\\nngram 1=4\nngram 2=2\nngram 3=1\n\n\\1-grams:\n-99\t<s>\t-0.3\n-1\t</s>\n-0.5\tthe\t-0.2\n"
    b"-0.7\tqueen\t-0.1\n\n\\2-grams:\n-0.2\t<s> the\t-0.1\n-0.3\tthe queen\n\n"
    b"\\3-grams:\n-0.1\t<s> the queen\n\n\\end\\\n"
)
AFFIXES = b"PFX A Y 1\nPFX A 0 re .\nSFX B Y 2\nSFX B y ies/A [^aeiou]y\nSFX B 0 s .\n"
MARKS = b"SET UTF-8\nNEEDAFFIX N\nCIRCUMFIX C\nIGNORE x\n"
ALIASES = b"SET ISO8859-1\nFLAG num\nAF 1\nAF 1,2\n"
EDITS = [bytes([part, how, 7 * part % 256, 0, how, 0]) for part in range(1, 64, 3) for how in (5, 10)]
SEEDS = {
    **projects.SEEDS,
    **dict.fromkeys(["index", "ranker", "model", "checker"], [b"", *EDITS]),
    "container": [b'{"kind": "index", "meta": {}, "sections": {"entries": [0, 8]}}'],
    "arpa": [ARPA],
    "words": [
        b"\0the\nqueen\n",
        b'\0Title\nword;count\nthe;1.234,5\n"a;b";2\n',
        b"\0the 12\nqueen 3e2\n",
        b"\0sep=,\n1,the,0.5\n2,keen,7\n",
        b'\0{"the": 3, "caf\\u00e9": 1}',
        b"\0personal_ws-1.1 en 1 utf-8\nthe\n",
    ],
    "hunspell": [
        APART.join([MARKS + AFFIXES, b"2\ntry/AB\nwork/BN po:verb\n"]),
        APART.join([ALIASES + b"COMPLEXPREFIXES\nSFX 1 N 1\nSFX 1 0 s/1 .", b"1\na/1"]),
    ],
    "pairs": [
        b"\0$the\nteh\nhte 2\n",
        b"\0teh->the, ten,\n",
        b'\0n,wrong,right\n1,teh,"the"\n',
        b"\0teh\tthe\n",
    ],
    "pipe": [
        b"personal_ws-1.1 en 1 \nkubectl\n\n%%\n"
        + "!\n^😀 kween’s a@b.c\n*café\n&Rüst\n@x\n#\n%\n+\n\\ref{x} teh\n".encode(),
        b"*keen\r\nfoo/bar\n%%\n*keen\n#\nkeen fooo\n",
    ],
}


@functools.cache
def lexicon():
    # Enough words for several blocks.
    filler = map("".join, itertools.product("abcdef", repeat=4))
    words = dict.fromkeys(filler, 1) | dict.fromkeys(re.findall(r"\w+", PROSE), 500)
    return simsearch.build(words, language=None).with_words(["kubectl"])


@functools.cache
def saved(kind):
    if kind == "context model":
        return storage.unpack(ContextModel.train([PROSE] * 30).to_bytes(), kind, kind)
    index = storage.unpack(lexicon().to_bytes(), "index", kind)
    return index if kind == "index" else storage.unpack(index.sections["ranker"], kind, kind)


def index(data, folder):
    _search(Suggester.from_bytes(damaged("index", saved("index"), data)))


def ranker(data, folder):
    sections = saved("index").sections | {"ranker": damaged("ranker", saved("ranker"), data)}
    _search(Suggester.from_bytes(storage.pack("index", saved("index").meta, sections)))


def container(data, folder):
    """The input is the header itself."""
    rest = data + bytes(256)
    size, checksum = storage.PREFIX.size + len(rest), xxhash.xxh3_64_intdigest(rest)
    fields = storage.MAGIC, storage.BYTE_ORDER, storage.VERSION, size, len(data), checksum
    prefix = storage.PREFIX.pack(*fields)
    Suggester.from_bytes(prefix + rest)


def model(data, folder):
    opened = ContextModel.from_bytes(damaged("context model", saved("context model"), data))
    opened.score(["the", "queen", "zzz"])
    Checker(lexicon(), model=opened).correct(TEXT)
    opened.write_arpa(folder / "model.arpa")


@functools.cache
def saved_checker(folder):
    trained = ContextModel(saved("context model"))
    whole = Checker(lexicon(), model=trained, words=["Zork"], calibration=default_calibration())
    whole.save(folder / "whole")
    return storage.read(folder / "whole", "checker")


def checker(data, folder):
    (folder / "checker").write_bytes(damaged("checker", saved_checker(folder), data))
    opened = Checker(folder / "checker")
    opened.check(TEXT)
    opened.correct(TEXT)


def arpa(data, folder):
    (folder / "model.arpa").write_bytes(data)
    ContextModel.read_arpa(folder / "model.arpa").score(["the", "queen", "zzz"])


def words(data, folder):
    (folder / "words.txt").write_bytes(data[1:])
    _check(wordlists.read_words(folder / "words.txt", _layout(wordlists.LAYOUTS, data)))


def hunspell(data, folder):
    affixes, _, stems = data.partition(APART)
    (folder / "x.aff").write_bytes(affixes)
    (folder / "x.dic").write_bytes(stems)
    _check(wordlists.read_words(folder / "x.dic"))


def pair_file(data, folder):
    (folder / "pairs.txt").write_bytes(data[1:])
    for wrong, right in pairs.read_pairs(folder / "pairs.txt", _layout(pairs.LAYOUTS, data)):
        assert wrong and right and all(right)


def pipe(data, folder):
    listed, _, lines = data.partition(APART)
    path = folder / "personal"
    path.write_bytes(listed)
    session, before = Session(lexicon(), path), personal.read(path).words
    for line in lines.decode(errors="surrogateescape").split("\n"):
        try:
            reply = session.reply(line + "\n")
        except simsearch.Error as error:
            raise AssertionError("a session must outlive any line") from error
        if line.startswith("$$"):
            assert reply.count("\n") <= 1
            continue
        if line.startswith(tuple("!%+-*&@#~")):
            assert not reply
            continue
        *verdicts, blank, end = reply.split("\n")
        assert blank == end == ""
        for verdict in filter("*".__ne__, verdicts):
            word, offset = re.fullmatch(r"[&#] ([^ ]+)(?: \d+)? (\d+)(?:: .+)?", verdict).groups()
            assert line.startswith(word, int(offset))
    try:
        assert set(before) <= set(personal.read(path).words)
    except simsearch.Error as error:
        raise AssertionError("a save must leave the list readable") from error


def _search(suggester):
    assert all(len(found) <= 10 for found in suggester.suggest_many(QUERIES, workers=1))
    assert len(suggester.suggest("kween", 300, "product")) <= 300
    suggester.candidates(QUERIES[:2], workers=1)
    suggester.with_words(["Zork"]).explain("kween", "queen")
    list(suggester)


def _check(found):
    assert found.words and all(found.words)
    assert found.counts is None or len(found.counts) == len(found.words) and min(found.counts) >= 0


def _layout(layouts, data):
    return dict(enumerate(layouts, 1)).get(data[0] if data else 0)


TARGETS = {
    **{target.__name__: target for target in (index, ranker, container, model, checker)},
    **{target.__name__: target for target in (arpa, words, hunspell, pipe)},
    **{target.__name__: target for target in (projects.syntax, projects.settings, projects.server)},
    "pairs": pair_file,
}


def attempt(name, data, folder):
    """Whether the input was accepted."""
    with contextlib.suppress(simsearch.Error):
        TARGETS[name](data, folder)
        return True
    return False
