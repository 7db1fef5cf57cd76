import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simsearch
from simsearch.checkers import checker as checker_module
from simsearch.checkers.checker import Checker
from simsearch.checkers.finding import Finding
from simsearch.errors import Error, FileError, InputError, NotInstalledError
from simsearch.loading import build
from simsearch.ngrams.model import ContextModel
from simsearch.text.blocks import BLOCK

DRAFT = "They left there coats in the hall, and I beleive it rained through out the day."


@pytest.fixture(scope="module")
def checker():
    return Checker("en")


def firsts(findings):
    return [(finding.text, *finding.suggestions[:1]) for finding in findings]


@pytest.mark.parametrize(
    ("text", "typed", "want", "kind"),
    [
        ("whoareyou", "whoareyou", "who are you", "run-on"),
        ("She was oneofthe best.", "oneofthe", "one of the", "run-on"),
        ("Thanks alot for the help.", "alot", "a lot", "run-on"),
        ("I enjoy readying books in the evening.", "readying", "reading", "real-word"),
        ("The flag became a cymbal of the nation.", "cymbal", "symbol", "real-word"),
        ("It rained through out the day.", "through out", "throughout", "split"),
        ("That is a diffe rent question.", "diffe rent", "different", "split"),
        ("They left there coats in the hall.", "there", "their", "real-word"),
        ("It is much bigger then the old one.", "then", "than", "real-word"),
        ("The dog wagged it’s tail.", "it’s", "its", "apostrophe"),
        ("I dont know.", "dont", "don't", "apostrophe"),
        ("It was a last-minuet change of plan.", "minuet", "minute", "real-word"),
        ("He is a well-knwon writer.", "knwon", "known", "nonword"),
        ("We flew to london in May.", "london", "London", "case"),
        ("Becuase it rained, we left.", "Becuase", "Because", "nonword"),
    ],
)
def test_kinds_of_error(checker, text, typed, want, kind):
    finding = max(checker.check(text), key=lambda finding: finding.confidence)
    assert (finding.text, finding.suggestions[0], finding.kind) == (typed, want, kind)
    assert text[finding.start : finding.end] == typed


def test_context_reranks_the_candidates_of_a_nonword(checker):
    assert firsts(checker.check("They sold ther house.")) == [("ther", "their")]
    assert firsts(checker.check("I think ther is a problem.")) == [("ther", "there")]


def test_a_threshold_of_zero_lists_every_unknown_word(checker):
    for word in ("qzxvwkj", "frobnicate", "kubectl", "backend", "Okonkwo", "Priyanka"):
        assert word in [finding.text for finding in checker.check(f"Then comes the {word} step.", 0)]


def test_no_candidate_is_offered_where_none_is_plausible(checker):
    for word, far in (("pidfile", "pedophile"), ("kubectl", "cubicle")):
        [finding] = [found for found in checker.check(f"Remove the {word} first.", 0) if found.text == word]
        assert far not in finding.suggestions


@pytest.mark.parametrize(
    "text",
    [
        "",
        "the desk is open 24/7",
        "ticket ab123 is closed",
        "Ask Priyanka Okafor about it",
        "Okonkwo wrote to Szymanski's sister in Tiruchirappalli.",
        'Still, the hall ("annex") is shut.',
        "We don’t mind.\r\n\tNor  do they.",
        "See https://example.org/recieve or mail teh@example.org",
        "Open src/recieve or /etc/teh and call getElementByld or recieve_all.",
        "Type `recieve teh` here.\n```\nrecieve\n```\n",
        "She played a rôle in the café, a naïve one, with coöperation.",
        "The word for water is вода or 물.",
    ],
)
def test_left_alone(checker, text):
    assert checker.check(text) == []
    assert checker.correct(text) == text


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("Cheap, quick, and relaible.", "Cheap, quick, and reliable."),
        (
            "\ufeff😀 We  recieved it.\r\n\udce9\rIt is DEFINATELY here",
            "\ufeff😀 We  received it.\r\n\udce9\rIt is DEFINITELY here",
        ),
    ],
)
def test_correct_changes_nothing_else(checker, text, want):
    assert checker.correct(text) == want


def test_an_error_repeated_often_is_still_one(checker):
    assert checker.correct("We saw teh house. " * 200) == "We saw the house. " * 200


def test_a_lexicon_of_your_own():
    mine = Checker(build(["reliable", "cheap", "quick", "and", "relay", "liable"], language="en"))
    assert mine.correct("Cheap, quick, and relaible.") == "Cheap, quick, and reliable."


def test_thresholds(checker):
    everything = checker.check(DRAFT, threshold=0)
    assert len(everything) > len(checker.check(DRAFT)) > len(Checker("en", threshold=1).check(DRAFT))
    unsure = "I saw a blorf there."
    assert Checker("en", threshold=0).correct(unsure) == unsure != checker.correct(unsure, threshold=0)


def test_methods_are_chosen():
    assert firsts(Checker("en", ["nonword"]).check(DRAFT)) == [("beleive", "believe")]
    typed = {finding.text for finding in Checker("en", ["trigram"]).check(DRAFT)}
    assert {"there", "through out"} <= typed and "beleive" not in typed


class Coats:
    name, threshold = "coats", 0.5

    def find(self, passage, threshold):
        for site in passage.known_sites:
            if passage.word(site) == "coats":
                start, end = int(passage.starts[site]), int(passage.ends[site])
                yield Finding(start, end, "coats", passage.alternatives(site), 0.6, "real-word", self.name)


def test_a_method_of_your_own(tmp_path):
    mine = pickle.loads(pickle.dumps(Checker("en", [Coats(), "nonword"])))
    coats, typo = list(mine.check_many(["First.", DRAFT]))[1]
    assert (DRAFT[coats.start : coats.end], typo.text) == ("coats", "beleive")
    assert "costs" in coats.suggestions
    with pytest.raises(InputError, match="pickle"):
        mine.save(tmp_path / "c")


def test_personal_words_are_accepted_and_offered():
    mine = Checker("en", words=["kubectl", "recieve", "scikit-learn"])
    assert mine.check("It uses scikit-learn.") == []
    assert mine.check("We recieve it from kubectl's output.") == []
    assert firsts(mine.check("Then run kubeclt again.")) == [("kubeclt", "kubectl")]


def test_saved_and_pickled_checkers_agree(tmp_path):
    lines = ["chicken breast with rice", "beef stew with bread", "rye bread", "roast chicken breast"] * 20
    foods = build(" ".join(lines).split(), language="en")
    text = "roast chicken breadt with rice\nrye breadt"
    mine = Checker(foods, model=ContextModel.train(lines), threshold=0.01, methods=["nonword"])
    assert (
        firsts(mine.check(text))
        == firsts(mine.check(text + "."))
        == [("breadt", "breast"), ("breadt", "bread")]
    )
    for original in (mine, Checker("en", words=["breadt"])):
        original.save(tmp_path / "c")
        for copy in (Checker(tmp_path / "c"), pickle.loads(pickle.dumps(original))):
            assert copy.check(text + "\n" + DRAFT) == original.check(text + "\n" + DRAFT)


def test_without_a_context_model(tmp_path):
    plain = build(["hello", "world"], language=None)
    plain.save(tmp_path / "index")
    assert firsts(Checker(tmp_path / "index").check("hello wrold")) == [("wrold", "world")]
    with pytest.raises(NotInstalledError, match="simsearch train"):
        Checker(plain, ["trigram"])


def shuffled_drafts(count):
    rng = random.Random(0)
    return [" ".join(rng.sample(DRAFT.split(), rng.randint(0, 12))) for _ in range(count)]


def test_batches_threads_and_cache_resets_agree(checker, monkeypatch):
    texts = shuffled_drafts(60)
    want = [firsts(checker.check(text)) for text in texts]
    assert list(map(firsts, checker.check_many(texts))) == want
    for text, together in zip(texts, checker.check_many(texts, 0), strict=True):
        alone = [finding.confidence for finding in checker.check(text, 0)]
        assert [finding.confidence for finding in together] == pytest.approx(alone, abs=1e-4)
    monkeypatch.setattr(checker_module, "MOST_CACHED", 30_000)
    with ThreadPoolExecutor(8) as pool:
        assert list(map(firsts, pool.map(checker.check, texts))) == want


def test_a_final_hyphen_hides_no_word_in_a_batch(checker):
    assert list(map(firsts, checker.check_many(["I beleive-", "yes"]))) == [[("beleive", "believe")], []]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_findings_are_the_same_whatever_ends_the_lines(checker, line_end):
    def found(text):
        return [(finding.suggestions, finding.confidence) for finding in checker.check(text)]

    # A repeat and an article across a line end, a line just too short to be wrapped, and a hyphenated word.
    text = (
        "When the meeting was over, we all walked to the\nthe station, and there each of us was given a\n"
        "apple. We beleive that all of them were\ngood, and so we would now like to recom-\nmedn them to you."
    )
    assert len(found(text)) == 3
    assert found(text.replace("\n", line_end)) == found(text)


def test_offsets_hold_across_blocks(checker):
    count = 3 * BLOCK // 40
    text = "We have recieved the letter from them. " * count
    findings = checker.check(text)
    assert [text[finding.start : finding.end] for finding in findings] == ["recieved"] * count
    assert [len(found) for found in checker.check_many(["", text, "All is well."])] == [0, count, 0]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.text()
    | st.lists(st.sampled_from([*DRAFT.split(), " ", " ", "\n", "-", "İ", "ß", "’", "`"])).map("".join)
)
def test_any_text_gives_orderly_findings(checker, text):
    findings = checker.check(text, threshold=0)
    assert all(text[f.start : f.end] == f.text and 0 <= f.sureness <= f.confidence <= 1 for f in findings)
    assert all(a.end <= b.start for a, b in zip(findings, findings[1:], strict=False))


@pytest.mark.parametrize(
    "arguments",
    [{"methods": ["magic"]}, {"methods": []}, {"methods": [3]}, {"threshold": 2}, {"threshold": float("nan")},
     {"threshold": "high"}, {"words": "one"}, {"source": 7}],
)  # fmt: skip
def test_bad_arguments(arguments):
    with pytest.raises(InputError):
        Checker(**arguments)


def test_bad_text_and_files(checker, tmp_path):
    with pytest.raises(Error, match="bytes"):
        checker.check(b"text")
    with pytest.raises(FileError, match="not a language"):
        Checker("xx")
    checker.save(tmp_path / "c")
    (tmp_path / "cut").write_bytes((tmp_path / "c").read_bytes()[:-1])
    with pytest.raises(FileError, match="truncated"):
        Checker(tmp_path / "cut")


@pytest.mark.parametrize(
    "call",
    [
        lambda c: Checker(model="big"),
        lambda c: Checker(calibration={}),
        lambda c: Checker(words=[1]),
        lambda c: Checker(words=3),
        lambda c: Checker(methods=3),
        lambda c: Checker(domain="foods"),
        lambda c: c.check(None),
        lambda c: c.correct(3),
        lambda c: c.check("a", syntax=3),
        lambda c: c.check_many(3),
        lambda c: list(c.check_many([3])),
        lambda c: c.check_stream(3),
        lambda c: c.correct_stream(["a"], "high"),
        lambda c: c.is_sure("finding"),
        lambda c: c.save(3),
        lambda c: simsearch.join(3),
        lambda c: simsearch.train(["a b"], 3),
        lambda c: simsearch.train(["a b"], clean="no"),
        lambda c: ContextModel.train(3),
        lambda c: ContextModel.train(["a b"], "many"),
        lambda c: ContextModel.load(3),
        lambda c: ContextModel.from_bytes("text"),
        lambda c: ContextModel.read_arpa(None),
        lambda c: c.model.score("a b"),
    ],
)
def test_a_wrong_type_is_one_of_our_errors(checker, call):
    with pytest.raises(Error):
        call(checker)


def test_missing_values_stay_in_a_batch(checker):
    found, nothing, nan = checker.check_many(["I beleive it.", None, math.nan])
    assert firsts(found) == [("beleive", "believe")] and nothing is None and math.isnan(nan)


def test_findings_are_the_same_with_and_without_the_cache_on_disk(checker, en):
    """A copy of the lexicon works everything out as it goes."""
    unprepared = Checker(simsearch.Suggester.from_bytes(en.to_bytes()))
    text = f"{DRAFT} Ask Okonkwo for an filesytem. Your going to love it's colour."
    assert unprepared.check(text, 0) == checker.check(text, 0)
