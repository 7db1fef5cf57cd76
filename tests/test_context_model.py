import itertools
import math
import pickle
import random
from collections import Counter

import numpy as np
import pytest

from simsearch.errors import FileError, InputError
from simsearch.files import storage
from simsearch.ngrams import counts, topics
from simsearch.ngrams.model import KIND, ContextModel
from simsearch.ngrams.tables import START

WORDS = ["".join(letters) for letters in itertools.product("abcdef", repeat=3)]
ARPA = """\\data\\
ngram 1=5
ngram 2=3
ngram 3=1

\\1-grams:
-99\t<s>\t-0.5
-1\t</s>
-2\t<unk>
-0.6\tred\t-0.25
-0.7\tfox\t-0.125

\\2-grams:
-0.2\t<s> red\t-0.1
-0.3\tred fox\t-0.4
-0.9\tfox </s>

\\3-grams:
-0.05\t<s> red fox

\\end\\
"""


def sentences(count, seed):
    rng = random.Random(seed)
    weights = [1 / rank**1.3 for rank in range(1, len(WORDS) + 1)]
    return [rng.choices(WORDS, weights, k=rng.randint(1, 9)) for _ in range(count)]


LINES = [" ".join(words) for words in sentences(1500, 0)]


@pytest.fixture(scope="module")
def model():
    return ContextModel.train(LINES)


def naive_kneser_ney(lines):
    padded = [["<s>", *line.split(), "</s>"] for line in lines]
    trigrams = Counter(gram for words in padded for gram in zip(words, words[1:], words[2:], strict=False))
    bigrams = Counter(gram[1:] for gram in trigrams) + Counter(tuple(words[:2]) for words in padded)
    tables = [Counter(gram[1:] for gram in bigrams), bigrams, trigrams]

    def probability(gram):
        if not gram:
            return 1 / (len(tables[0]) + 2)  # <unk> and its possessive were never seen
        table = tables[len(gram) - 1]
        n = Counter(table.values())
        cuts = [0] + [k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k] for k in (1, 2, 3)]
        cuts = cuts if min(cuts[1:]) > 0 else [0, 0.5, 1, 1.5]
        seen = [count for other, count in table.items() if other[:-1] == gram[:-1]]
        if not seen:
            return probability(gram[1:])
        spare = sum(cuts[min(count, 3)] for count in seen)
        return (table[gram] - cuts[min(table[gram], 3)] + spare * probability(gram[1:])) / sum(seen)

    return probability


def test_scores_are_kneser_ney(model):
    probability = naive_kneser_ney(LINES)
    for words in sentences(25, 1):
        padded = ("<s>", *words, "</s>")
        want = sum(math.log10(probability(padded[max(i - 2, 0) : i + 1])) for i in range(1, len(padded)))
        assert model.score(words) == pytest.approx(want, abs=1e-3)


@pytest.mark.parametrize("size", [1, 300, 100_000])
def test_probabilities_sum_to_one_at_any_size(size):
    model = ContextModel.train(LINES, max_ngrams=size)
    assert len(model.tables().orders[2].keys) <= size
    for context in (["<s>"], ["<s>", "aaa"], ["aaa", "aab"], ["fff", "<unk>"]):
        ids = [model.ids[word] for word in context]
        logs = [
            model.scorer.word_logs(np.array([*ids, w], np.int32))[-1]
            for w in model.ids.values()
            if w != START
        ]
        assert np.exp(logs).sum() == pytest.approx(1, abs=1e-3)


def test_counting_in_many_shards_changes_nothing(model, monkeypatch):
    monkeypatch.setattr(counts, "CHUNK", 512)
    sharded = ContextModel.train(iter(LINES))
    for words in sentences(50, 2):
        assert sharded.score(words) == pytest.approx(model.score(words), abs=1e-4)


@pytest.mark.parametrize("size", [1000, 100_000])
def test_scores_agree_with_kenlm(size, tmp_path):
    kenlm = pytest.importorskip("kenlm")
    model = ContextModel.train(LINES, max_ngrams=size)
    model.write_arpa(tmp_path / "m.arpa")
    reference = kenlm.Model(str(tmp_path / "m.arpa"))
    for words in [*sentences(200, 3), ["aaa", "zebra", "aab"], []]:
        assert model.score(words) == pytest.approx(reference.score(" ".join(words)), abs=1e-3)


def test_saving_pickling_and_arpa_keep_the_scores(model, tmp_path):
    model.save(tmp_path / "m")
    model.write_arpa(tmp_path / "m.arpa.gz")
    copies = [
        ContextModel.load(tmp_path / "m"),
        pickle.loads(pickle.dumps(model)),
        ContextModel.read_arpa(tmp_path / "m.arpa.gz"),
    ]
    for copy, words in itertools.product(copies, sentences(30, 4)):
        assert copy.score(words) == pytest.approx(model.score(words), abs=1e-3)


@pytest.mark.parametrize("text", [ARPA, "\ufeffA title\n\n" + ARPA.replace("\n", "\r\n").replace("\t", "  ")])
def test_arpa_backs_off(text, tmp_path):
    (tmp_path / "m.arpa").write_bytes(text.encode())
    model = ContextModel.read_arpa(tmp_path / "m.arpa")
    assert model.score(["red", "fox"]) == pytest.approx(-0.2 - 0.05 - 0.4 - 0.9, abs=1e-3)
    assert model.score(["red", "hen"]) == pytest.approx(-0.2 - 0.1 - 0.25 - 2 - 1, abs=1e-3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "data", "not an ARPA file"),
        ("ngram 2=3", "ngram 2=4", "line 18: expected a 2-gram"),
        ("ngram 2=3", "ngram 2=99999999999", "limit"),
        ("ngram 3=1", "ngram 3=1\nngram 4=1", "up to trigrams"),
        ("red fox\t", "red hen\t", "line 15: 'hen' is not among"),
        ("fox </s>", "red fox", "twice"),
        ("fox", "Fox", "line 11: 'Fox' has capitals"),
        ("-0.6", "nan", "line 10: .* out of range"),
        ("\\end\\", "", "expected .end"),
    ],
)
def test_bad_arpa_names_the_fault(old, new, message, tmp_path):
    (tmp_path / "m.arpa").write_text(ARPA.replace(old, new))
    with pytest.raises(FileError, match=message):
        ContextModel.read_arpa(tmp_path / "m.arpa")


def test_vectors_tell_which_words_share_a_subject(monkeypatch):
    monkeypatch.setattr(topics, "LEAST_TOKENS", 0)
    monkeypatch.setattr(topics, "COMMON", 1)
    rng = random.Random(7)
    subjects = [WORDS[:20], WORDS[20:40]]
    model = ContextModel.train(" ".join(rng.choices(subjects[i % 2], k=40)) for i in range(200))
    sections = storage.unpack(model.to_bytes(), KIND, "m").sections
    vectors = np.frombuffer(sections["vectors"], np.int8).reshape(-1, 2, 48)
    ids = np.array([model.ids[word] for word in WORDS[:40]])
    contexts = np.array(
        [vectors[part[part < len(vectors)], 0].mean(axis=0) for part in (ids[1:10], ids[31:40])]
    )
    scores = contexts @ vectors[ids[[15, 25]], 1].T
    assert scores[0, 0] > scores[0, 1] and scores[1, 0] < scores[1, 1]


def test_scrambled_arrays_are_refused_or_harmless(model):
    contents = storage.unpack(model.to_bytes(), KIND, "m")
    rng = random.Random(5)
    for name, section in contents.sections.items():
        if not section:
            continue
        with pytest.raises(FileError):
            ContextModel.from_bytes(
                storage.pack(KIND, contents.meta, contents.sections | {name: section[:-8]})
            )
    for name in ("firsts", "bigrams", "links", "trigrams"):
        noise = {name: rng.randbytes(len(contents.sections[name]) - 4) + contents.sections[name][-4:]}
        damaged = ContextModel.from_bytes(storage.pack(KIND, contents.meta, contents.sections | noise))
        assert all(math.isfinite(damaged.score(words)) for words in sentences(50, 6))


@pytest.mark.parametrize("texts", [[], ["", "  "], "one string", [b"bytes"]])
def test_unusable_training_text_is_refused(texts):
    with pytest.raises(InputError):
        ContextModel.train(texts)
