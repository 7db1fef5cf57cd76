"""simsearch mine, on generated histories."""

import bz2
import gzip
import lzma
import sys
import tracemalloc
from xml.sax.saxutils import escape

import pytest

import simsearch
from simsearch.cli import main
from simsearch.errors import FileError, InputError, NotInstalledError
from simsearch.evaluation.mining import miner as mining
from simsearch.evaluation.mining.history import revisions
from simsearch.evaluation.samples import read_samples
from simsearch.lexicon.pairs import read_pairs

WRONG, RIGHT = "The village will recieve a new school.", "The village will receive a new school."
FIX = [("recieve", "receive", "nonword")]


def page(*texts, title="Village", ns="<ns>0</ns>", times=None):
    """Each of `texts` is a revision, or that and its comment. None is a hidden one."""
    parts = []
    for number, text in enumerate(texts):
        text, comment = text if isinstance(text, tuple) else (text, "")
        body = '<text deleted="deleted"/>' if text is None else f"<text>{escape(text)}</text>"
        parts.append(
            f"<revision><id>{number + 1}</id><timestamp>{2001 + (times[number] if times else number)}"
            "-01-01T00:00:00Z</timestamp><contributor><id>99</id></contributor>"
            f"<comment>{comment}</comment>{body}</revision>\n"
        )
    return f"<page><title>{title}</title>{ns}\n{''.join(parts)}</page>\n"


def export(*pages):
    site = '<siteinfo><namespaces><namespace key="1">Talk</namespace></namespaces></siteinfo>'
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{site}\n{"".join(pages)}</mediawiki>\n'
    )


@pytest.fixture(scope="module")
def miner(en):
    try:
        return mining.Miner(en)
    except NotInstalledError as error:
        pytest.skip(str(error))


@pytest.fixture
def mine(miner, tmp_path):
    def run(*pages):
        miner.counts.clear()
        (tmp_path / "history.xml").write_text(export(*pages), "utf-8")
        found = list(miner.mine(tmp_path / "history.xml"))
        assert all(each.text.startswith(e.wrong, e.start) for each in found for e in each.errors)
        return [(error.wrong, error.right, error.kind) for each in found for error in each.errors]

    return run


CASES = {
    "nonword": [
        "It was [definately|definitely] the first of them.",
        "[Becuase|Because] of the rain they stayed at home.",
        "The storm [occured|occurred] late in the night.",
        "The army [controled|controlled] the whole town.",
        "They said that it [doesnt|doesn't] matter much.",
    ],
    "real-word": [
        "They found the [kings|king's] tomb there.",
        "They left [there|their] coats in the hall.",
        "The tower is taller [then|than] the church.",
        "He came back [form|from] the war in May.",
        "The dog wagged [it's|its] tail at them.",
        "They signed a [piece|peace] treaty in the spring.",
        "She left early in the [mourning|morning] for work.",
        "The glass was [filed|filled] with water.",
    ],
    "inflection": [
        "He bought the [house|houses] near the river.",
        "The army [begin|began] to march north.",
        "The [woman|women] went to the market.",
        "It was a [quick|quickly] built wall.",
    ],
    "variant": [
        "Do you like this [colour|color] at all?",
        "It lies in the [center|centre] of town.",
        "They [organised|organized] a large strike.",
        "She [travelled|traveled] to the coast.",
        "The walls are [grey|gray] and white.",
        "They met at a [cafe|café] in town.",
    ],
    "name": ["The book by Peter [Kroptkin|Kropotkin] sold well.", "[Jon|John] was born in the city."],
    "number": [
        "The bridge opened in [1928|1929] after delays.",
        "It has [sixty|sixteen] rooms in all.",
        "It was built by Henry [VII|VIII] of England.",
    ],
    "case": ["They speak [english|English] at home."],
    "meaning": [
        "Prices began to [increase|decrease] after the war.",
        "The town lies on the [eastern|western] side of the river.",
        "After the war [he|she] moved to the city.",
        "The plan [could|would] have failed anyway.",
        "The practice is [legal|illegal] in most states.",
        "The museum is [now|not] open to the public.",
        "Other animals eat only [meat|meal] and bones.",
        "The farmer kept a [goat|boat] by the lake.",
    ],
    "distant": ["It is a [large|beautiful] old house."],
    "unknown correction": ["They will [receive|recieve] the prize in May."],
    "vandalism": ["The crew left the [ship|shit] at dawn.", "It was a [goooood|good] year for wine."],
}


@pytest.mark.parametrize("verdict, case", [(name, case) for name, cases in CASES.items() for case in cases])
def test_each_filter(mine, miner, verdict, case):
    before, old, new, after = case.replace("[", "|").replace("]", "|").split("|")
    found = mine(page(before + old + after, before + new + after))
    assert miner.counts == {verdict: 1}
    assert found == ([(old, new, verdict)] if verdict in mining.KINDS else [])


@pytest.mark.parametrize(
    "history, kept",
    [
        ([RIGHT, WRONG, RIGHT], []),
        ([RIGHT, WRONG, WRONG + "\nMore.", RIGHT + "\nMore."], []),
        ([WRONG, RIGHT, WRONG], []),
        ([WRONG, RIGHT, WRONG + "\nMore."], []),
        ([WRONG, (RIGHT, "Reverted edits by a vandal")], []),
        ([WRONG, (RIGHT, "/* Vandalism */ typo")], FIX),
        ([WRONG, RIGHT, "", RIGHT], FIX),
        ([WRONG, RIGHT, RIGHT], FIX),
        ([WRONG, None, RIGHT], FIX),
    ],
)
def test_reverts(mine, history, kept):
    assert mine(page(*history)) == kept


def test_a_correction_outlasts_the_window(mine):
    later = [f"{RIGHT}\n{number}" for number in range(mining.WINDOW + 5)]
    assert mine(page(WRONG, RIGHT, *later)) == FIX


def test_revisions_out_of_order(mine):
    assert mine(page(WRONG, RIGHT, WRONG + "\nA.", RIGHT + "\nB.", times=[0, 5, 1, 6])) == FIX
    with pytest.raises(FileError, match="newest revision first"):
        mine(page(RIGHT, WRONG, times=[1, 0]))


def test_only_articles_and_only_within_a_page(mine):
    talk = page(WRONG, RIGHT, title="Talk:A", ns="<ns>1</ns>"), page(WRONG, RIGHT, title="Talk:B", ns="")
    apart = page(WRONG, title="C"), page(RIGHT, title="D")
    assert mine(*talk, *apart, page(WRONG, RIGHT, title="Dune: Part Two", ns="")) == FIX


def test_markup_and_other_edits_do_not_hide_a_correction(mine):
    old = "{{Infobox\n| note = it is a seperate old town\n}}\nIt is old. The '''village''' will {}"
    old += (
        " a [[School|new school]].<ref>It is a seperate old book.</ref> <code>it is a seperate thing</code>"
    )
    new = "A new opening line is here.\n" + old.replace("seperate", "separate").replace("It is old. ", "")
    assert mine(page(old.replace("{}", "recieve"), new.replace("{}", "receive"))) == FIX


def test_a_real_word_in_a_rewording_is_dropped(mine):
    old, new = (
        "They left there coats in the big old hall today.",
        "They left their coats in the big old barn today.",
    )
    assert mine(page(old, new)) == []


@pytest.mark.parametrize("suffix, packer", [(".gz", gzip), (".bz2", bz2), (".XZ", lzma)])
def test_compressed_exports(tmp_path, suffix, packer):
    path = tmp_path / f"history.xml{suffix}"
    path.write_bytes(packer.compress(b"\xef\xbb\xbf" + export(page(WRONG, "é")).encode()))
    assert [(found.id, found.text) for found in revisions(path)] == [("1", WRONG), ("2", "é")]


@pytest.mark.parametrize("text", ["", "words", "<html/>", export(page(WRONG, RIGHT))[:-30]])
def test_other_files_are_refused(tmp_path, text):
    (tmp_path / "bad.xml").write_text(text)
    with pytest.raises(FileError, match="bad.xml.*MediaWiki"):
        list(revisions(tmp_path / "bad.xml"))


def test_memory_is_flat(tmp_path):
    peaks = []
    for count in (600, 1800):
        (tmp_path / "long.xml").write_text(export(page(*[WRONG] * count), *[page(RIGHT)] * count))
        tracemalloc.start()
        assert sum(1 for _ in revisions(tmp_path / "long.xml")) == 2 * count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.15 * peaks[0]


def test_the_other_commands_read_the_output(miner, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    coats = page("They left there coats in the hall.", "They left their coats in the hall.", title="Coats")
    (tmp_path / "history.xml").write_text(export(page(WRONG, RIGHT), coats))
    assert main(["mine", "history.xml", "--pairs", "pairs.tsv", "--samples", "samples.jsonl.gz"]) == 0
    assert "nonword 1, real-word 1" in capsys.readouterr().err
    assert read_pairs("pairs.tsv") == [("recieve", ("receive",)), ("there", ("their",))]
    assert read_samples("samples.jsonl.gz")[0] == (WRONG, [(17, 24, "receive")])
    assert main(["evaluate", "pairs.tsv"]) == main(["score", "samples.jsonl.gz"]) == 0

    assert main(["mine", "history.xml", "--pairs", "history.xml"]) == 2
    (tmp_path / "cut.xml").write_text(export(page(WRONG))[:-20])
    assert main(["mine", "cut.xml", "--pairs", "pairs.tsv"]) == 2
    assert len(read_pairs("pairs.tsv")) == 2 and len(list(revisions("history.xml"))) == 4


def test_german(miner, tmp_path):
    words = ["Jahr", "Jahre", "daß", "dass", "seid", "seit", "nämlich", "er", "wohnt", "Jahren", "hier"]
    german = mining.Miner(simsearch.build(words, "de"))
    pairs = [
        ("nähmlich", "nämlich"),
        ("seid", "seit"),
        ("daß", "dass"),
        ("Jahr", "Jahre"),
        ("Maier", "Meier"),
    ]
    pages = [page(*(f"Er wohnt {word} Jahren hier." for word in pair), title=pair[0]) for pair in pairs]
    (tmp_path / "de.xml").write_text(export(*pages), "utf-8")
    assert [found.errors[0].wrong for found in german.mine(tmp_path / "de.xml")] == ["nähmlich", "seid"]
    assert german.counts == dict.fromkeys(["nonword", "real-word", "variant", "inflection", "name"], 1)
    with pytest.raises(InputError, match="English or German"):
        mining.Miner(simsearch.build(words, None))


def test_a_missing_extra_is_named(en, monkeypatch):
    monkeypatch.setitem(sys.modules, "mwparserfromhell", None)
    with pytest.raises(NotInstalledError, match=r"\[mine\]"):
        mining.Miner(en)


def test_an_entity_that_is_no_character_is_skipped(mine):
    assert mine(page(f"&#xD800; {WRONG}", f"&#xD800; {RIGHT}")) == []
