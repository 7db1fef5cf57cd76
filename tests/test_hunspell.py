import gzip
import os
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import simsearch
from simsearch.errors import FileError
from simsearch.lexicon import hunspell, rules
from simsearch.lexicon.wordlists import read_words

PLURAL = "SFX S Y 1|SFX S 0 s ."

# name: the .aff's lines, the .dic's lines, and every form
CASES = {
    "conditions": (
        "SFX S Y 3|SFX S y ies [^aeiou]y|SFX S 0 s [aeiou]y|SFX S 0 s [^y]",
        "city/S|day/S|café/S|y/S",
        "city cities day days café cafés y",
    ),
    "cross product": (
        f"{PLURAL}|PFX R Y 1|PFX R 0 re .|PFX U N 1|PFX U 0 un .",
        "tie/RSU",
        "tie ties retie reties untie",
    ),
    "two suffixes": (
        f"{PLURAL}|SFX A Y 1|SFX A 0 able/SU .|PFX U Y 1|PFX U 0 un .",
        "drink/A",
        "drink drinkable drinkables undrinkable undrinkables",
    ),
    "a prefix that allows a suffix": (f"{PLURAL}|PFX P Y 1|PFX P 0 out/S .", "put/P", "put output outputs"),
    "two prefixes": (
        "COMPLEXPREFIXES|PFX A Y 1|PFX A 0 re/B .|PFX B Y 1|PFX B 0 un .",
        "do/A",
        "do redo unredo",
    ),
    "NEEDAFFIX": (
        f"NEEDAFFIX X|{PLURAL}|SFX A Y 1|SFX A 0 ing/XS .",
        "scissor/XS|tid/A",
        "scissors tid tidings",
    ),
    "ONLYINCOMPOUND": (
        f"ONLYINCOMPOUND O|{PLURAL}|SFX F Y 1|SFX F 0 es/O .",
        "arbeit/OS|tag/F",
        "tag",
    ),
    "FORBIDDENWORD": (f"FORBIDDENWORD F|{PLURAL}", "sheep/S|sheeps/F|teh/FS|new/FS|news", "sheep news"),
    "CIRCUMFIX": (
        "CIRCUMFIX X|PFX G Y 1|PFX G 0 ge/X .|SFX T Y 2|SFX T en t/XG en|SFX T en e en",
        "sagen/T",
        "sagen sage gesagt",
    ),
    "FULLSTRIP": ("FULLSTRIP|SFX V Y 1|SFX V aller vais aller", "aller/V", "aller vais"),
    "long flags": ("FLAG long|SFX Aa Y 1|SFX Aa 0 s .|SFX aA Y 1|SFX aA 0 x .", "cat/AaAb", "cat cats"),
    "numeric flags": ("FLAG num|SFX 12 Y 1|SFX 12 0 s .|SFX 1 Y 1|SFX 1 0 x .", "cat/7,12", "cat cats"),
    "aliases": (f"AF 2|AF Q # 1|AF SQ # 2|{PLURAL}", "cat/2|dog/1", "cat cats dog"),
    "a dash in a condition is no range": ("SFX S Y 1|SFX S 0 s [a-z]", "cat/S|pea/S", "cat pea peas"),
    "notes and comments": (PLURAL, "\ta comment|cat/S po:noun|dog\tanimal", "cat cats dog"),
}


def write(folder, aff, dic, encoding="UTF-8"):
    (folder / "xx.aff").write_text(f"SET {encoding}|{aff}|".replace("|", "\n"), encoding)
    (folder / "xx.dic").write_text(f"{dic.count('|') + 1}|{dic}|".replace("|", "\n"), encoding)
    return folder / "xx.dic"


@pytest.mark.parametrize("name", CASES)
def test_forms(tmp_path, name):
    aff, dic, forms = CASES[name]
    words, counts, unoffered = read_words(write(tmp_path, aff, dic))
    assert (sorted(words), counts, unoffered) == (sorted(forms.split()), None, set())


@pytest.mark.skipif(not shutil.which("hunspell"), reason="needs the hunspell command")
@pytest.mark.parametrize("name", CASES)
def test_hunspell_accepts_the_expected_forms(tmp_path, name):
    aff, dic, forms = CASES[name]
    write(tmp_path, aff, dic)
    refused = subprocess.run(
        ["hunspell", "-l", "-i", "UTF-8", "-d", str(tmp_path / "xx")],
        input=f"{forms} zzz\n",
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert refused.stdout.split() == ["zzz"]


def test_nosuggest_forms_are_words_but_unoffered(tmp_path):
    found = read_words(write(tmp_path, f"NOSUGGEST !|{PLURAL}", "darn/S!|new/S!|news"))
    assert sorted(found.words) == ["darn", "darns", "new", "news"]
    assert found.unoffered == {"darn", "darns", "new"}


def test_entries_keep_spaces_and_escaped_slashes(tmp_path):
    assert read_words(write(tmp_path, PLURAL, r"km\/h|ice cap/S")).words == ["km/h", "ice cap", "ice caps"]


def test_the_declared_encoding_is_used(tmp_path):
    assert read_words(write(tmp_path, "SFX S Y 1|SFX S 0 ы .", "стол/S", "KOI8-R")).words == ["стол", "столы"]


def test_either_file_may_be_named_or_compressed(tmp_path):
    dic = write(tmp_path, PLURAL, "cat/S")
    (tmp_path / "xx.dic.gz").write_bytes(gzip.compress(dic.read_bytes()))
    dic.unlink()
    for name in ("xx.dic.gz", "xx.aff"):
        assert read_words(tmp_path / name).words == ["cat", "cats"]


def test_a_missing_or_empty_affix_file_is_an_error(tmp_path):
    dic = write(tmp_path, PLURAL, "cat/S")
    (tmp_path / "xx.aff").write_text("")
    with pytest.raises(FileError, match="xx.dic, line 2: .*xx.aff is empty"):
        read_words(dic)
    (tmp_path / "xx.aff").unlink()
    with pytest.raises(FileError, match="needs its affix file"):
        read_words(dic)


@pytest.mark.parametrize(
    ("aff", "message"),
    [
        ("SFX S Y 2|SFX S 0 s .", "xx.aff, line 2: expected 2 rules"),
        (f"{PLURAL}|SFX S 0 es .", "xx.aff, line 4: .*count above too low"),
        ("SFX S Y 1|SFX S 0 s [ab", "xx.aff, line 3: .*closing bracket"),
        ("AF 1|AF S", "xx.dic, line 2: 'S' is not the number of an AF line"),
    ],
)
def test_errors_name_file_line_and_cause(tmp_path, aff, message):
    with pytest.raises(FileError, match=message):
        read_words(write(tmp_path, aff, "cat/S"))


LETTERS = st.builds(rules.Letters, st.text("abc", max_size=2), st.booleans())
RULES = st.tuples(st.sampled_from("AB"), st.text("abc", max_size=2), st.lists(LETTERS, max_size=3).map(tuple))


@given(st.lists(RULES, max_size=12), st.text("abc", max_size=4), st.booleans(), st.booleans())
def test_the_index_agrees_with_trying_every_rule(listed, word, are_suffixes, full_strip):
    index, expected = rules.Rules(are_suffixes, full_strip), []
    for line, (flag, strip, condition) in enumerate(listed):
        index.add(rules.Rule(flag, line, strip, str(line), frozenset(), True), condition)
        rest = word.removesuffix(strip) if are_suffixes else word.removeprefix(strip)
        edge = word[len(word) - len(condition) :] if are_suffixes else word
        fits = len(word) >= len(condition) and all(map(rules.Letters.admits, condition, edge, strict=False))
        if flag == "A" and fits and len(rest + strip) == len(word) and (rest or full_strip):
            expected.append(f"{rest}{line}" if are_suffixes else f"{line}{rest}")
    assert [form for form, _ in index.apply(frozenset("A"), word)] == expected


@pytest.mark.parametrize("one_class", [True, False])
def test_many_rules_and_many_stems(tmp_path, one_class):
    """Each stem fits one rule. Trying them all would take minutes."""
    stems = [f"w{number}x" for number in range(1, 20_001)]
    flags = [1 if one_class else number for number in range(1, len(stems) + 1)]
    classes = [f"SFX {flag} Y 1|SFX {flag} 0 s {stem}" for flag, stem in zip(flags, stems, strict=True)]
    aff = "|".join(["FLAG num", "AF 1", "AF " + ",".join(map(str, flags)), *classes])
    found = read_words(write(tmp_path, aff, "|".join(f"{stem}/1" for stem in stems)))
    assert found.words == [stem + ending for stem in stems for ending in ("", "s")]


def test_a_dictionary_past_the_limit_is_refused(tmp_path, monkeypatch):
    dic = write(tmp_path, "SFX S Y 3|SFX S 0 a/S .|SFX S 0 b/S .|SFX S 0 c/S .", "x/S")
    monkeypatch.setattr(hunspell, "MAX_FORMS", 13)
    assert len(read_words(dic).words) == 13
    monkeypatch.setattr(hunspell, "MAX_FORMS", 12)
    with pytest.raises(FileError, match="more than the limit of 12 forms; run simsearch install"):
        read_words(dic)


def test_without_set_the_encoding_is_latin_1(tmp_path):
    (tmp_path / "xx.aff").write_text("SFX S Y 1\nSFX S 0 é .\n", "latin-1")
    (tmp_path / "xx.dic").write_text("1\nété/S\n", "latin-1")
    assert read_words(tmp_path / "xx.dic").words == ["été", "étéé"]


@pytest.mark.parametrize("outward", ["", "|OCONV 1|OCONV ĳ ij"])
def test_entries_are_converted_to_how_they_are_written(tmp_path, outward):
    """No text is converted to an entry with a plain ij, so Hunspell refuses it."""
    dic = write(tmp_path, f"ICONV 2|ICONV ij ĳ|ICONV ﬁ fi|{PLURAL}{outward}", "zĳn|tĳd/S|fiets|mij")
    assert read_words(dic).words == ["zijn", "tijd", "tijds", "fiets"]


def test_keepcase_words_are_right_only_as_listed(tmp_path):
    simsearch.build(write(tmp_path, f"KEEPCASE k|{PLURAL}", "kg/kS|cat"), None).save(tmp_path / "saved")
    built = simsearch.load(tmp_path / "saved")
    assert [word in built for word in ("kg", "kgs", "Cat", "Kg", "KGS")] == [True, True, True, False, False]
    assert built.suggest("Kg")[0].word == "kg"
