import pickle
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import numpy as np
import pytest

from simsearch import Checker, FileError, NotInstalledError
from simsearch.checkers import cloze
from simsearch.checkers.methods import join
from simsearch.cli import main
from simsearch.files import storage

MODEL = "distilbert/distilroberta-base"  # the default's smaller relative
MASKED = f"masked:{MODEL}"
WRONG = "The doctor told him to take the medicine twice a day and get plenty of rust."
RIGHT = "The old iron gate had not been painted for years and showed plenty of rust."

needs_extra = pytest.mark.skipif(
    not (find_spec("torch") and find_spec("transformers")), reason="the masked extra is not installed"
)


@pytest.fixture(scope="module")
def checker():
    return Checker("en", [MASKED])


def fixes(findings):
    return [(finding.text, finding.suggestions[0]) for finding in findings]


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(NotInstalledError, match=r"\[masked\]"):
        Checker("en", ["masked:not/loaded"])


@needs_extra
def test_it_reads_further_than_a_trigram(checker, en):
    assert fixes(checker.check(WRONG)) == [("rust", "rest")] and checker.check(RIGHT) == []
    findings = checker.check(f"{WRONG} {RIGHT} We recieved it.", 0.001)
    assert {finding.method for finding in findings} == {"masked"}
    assert all(word in en for finding in findings for text in finding.suggestions for word in text.split())


@needs_extra
def test_it_reranks_nonwords():
    both = Checker("en", ["nonword", MASKED])
    text = "The sailors raised the anchor of their little old shp."
    [alone], [reranked] = Checker("en", ["nonword"]).check(text), both.check(text)
    assert reranked.suggestions[0] == "ship" and reranked.share > 0.9
    assert 1 - reranked.share < (1 - alone.share) / 2
    assert (reranked.method, reranked.confidence) == ("nonword", pytest.approx(alone.confidence))


@needs_extra
def test_layout_and_neighbouring_texts_do_not_matter(checker):
    texts = [
        WRONG,
        "",
        RIGHT,
        "\ufeff" + WRONG.replace(" the ", "\r\nthe "),
        f"<mask> </s> \udce9\n\n{WRONG}",
    ]
    found = list(checker.check_many(texts))
    assert list(map(fixes, found)) == [[("rust", "rest")] * ("doctor" in text) for text in texts]
    assert fixes(checker.check(WRONG.replace("day", "day <mask> \udce9"), 0.05)) == [("rust", "rest")]
    with ThreadPoolExecutor(3) as pool:
        assert list(map(fixes, pool.map(checker.check, texts))) == list(map(fixes, found))


@needs_extra
def test_scores_agree_with_the_plain_model():
    import torch
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    model, tokenizer = AutoModelForMaskedLM.from_pretrained(MODEL), AutoTokenizer.from_pretrained(MODEL)

    def plain(middle, piece):
        ids = tokenizer(f"Lions are{middle} and eat meat.", return_tensors="pt")["input_ids"]
        with torch.inference_mode():
            return float(model(ids).logits[ids == tokenizer.mask_token_id][0].log_softmax(-1)[piece])

    ours = cloze.load(MODEL)
    [gap] = ours.gaps(["Lions are"], [" and eat meat."])
    short, long = ours.pieces([" wild", " carnivorous"])
    assert (len(short), len(long)) == (1, 2)
    expected = [plain(" <mask>", short[0]), plain(" <mask><mask>", long[0]) + plain(" carniv<mask>", long[1])]
    logs = ours.logs([(gap, short), (gap, long), (gap, ())])
    assert logs[:2] == pytest.approx(expected, abs=0.4) and np.isnan(logs[2])


@needs_extra
def test_a_folder_serves_python_and_the_commands(tmp_path, capsys, monkeypatch):
    import torch
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)  # as on a processor without bfloat16
    folder = tmp_path / "my model (it's small)"
    AutoModelForMaskedLM.from_pretrained(MODEL).save_pretrained(folder)
    with pytest.raises(FileError, match="tokenizer"):
        Checker("en", [f"masked:{folder}"])
    AutoTokenizer.from_pretrained(MODEL).save_pretrained(folder)
    checker = Checker("en", [join("nonword", f"masked:{folder}")])
    checker.save(tmp_path / "saved")
    for copy in (Checker(tmp_path / "saved"), pickle.loads(pickle.dumps(checker))):
        assert fixes(copy.check(WRONG)) == [("rust", "rest")]
    (tmp_path / "draft.txt").write_text(WRONG)
    assert main(["check", str(tmp_path / "draft.txt"), "--method", f"masked:{folder}"]) == 1
    assert "rust -> rest" in capsys.readouterr().out


@needs_extra
def test_opening_a_saved_checker_fetches_nothing(checker, tmp_path, monkeypatch):
    attempts = []

    def refuse(*address, **_):
        attempts.append(address)
        raise RuntimeError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    cloze._shared.cache_clear()
    checker.save(tmp_path / "here")
    assert fixes(Checker(tmp_path / "here").check(WRONG)) == [("rust", "rest")]
    meta = storage.read(tmp_path / "here", "checker").meta
    for method in ("masked:not/here", join("nonword", "masked:not/here")):
        storage.write(tmp_path / "absent", storage.pack("checker", meta | {"methods": [method]}, {}))
        with pytest.raises(NotInstalledError, match="'not/here'.* --method masked:"):
            Checker(tmp_path / "absent")
    assert not attempts


@needs_extra
def test_a_model_that_the_user_names_is_fetched(checker, monkeypatch):
    read, downloaded = cloze._read, []

    def hub(source, download):
        if download:
            downloaded.append(source)
        return read(MODEL if downloaded else source, download=False)

    monkeypatch.setattr(cloze, "_read", hub)
    assert fixes(Checker("en", ["masked:only/remote"]).check(WRONG)) == [("rust", "rest")]
    assert downloaded == ["only/remote"]


@needs_extra
def test_what_is_not_a_model_is_refused(tmp_path):
    (tmp_path / "config.json").write_text("{")
    for path in (tmp_path, tmp_path / "config.json", tmp_path / "missing"):
        with pytest.raises(FileError, match="masked language model"):
            Checker("en", [f"masked:{path}"])
