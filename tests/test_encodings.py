"""What is corrected comes out in the encoding that it went in with, and in no second one."""

import gzip

import pytest

from simsearch import Checker, FileError, Finding
from simsearch.files.encodings import encoded

pytest_plugins = ["commands"]

TEXT = "name\r\nAll is well at the café\r\nWe recieved €5\r\n"
FORMS = [
    ("cp1252", "cp1252", ""),
    ("utf-16", "utf-16-le", "\ufeff"),
    ("UTF16", "utf-16-be", "\ufeff"),
    ("utf-16-le", "utf-16-le", ""),
    ("utf-16be", "utf-16-be", "\ufeff"),
    ("utf-32", "utf-32-be", "\ufeff"),
    ("utf-8-sig", "utf-8", "\ufeff"),
    ("utf-8-sig", "utf-8", ""),
]


@pytest.mark.parametrize("table", [[], ["-c", "name"]])
@pytest.mark.parametrize(("name", "codec", "mark"), FORMS)
def test_the_encoding_byte_order_and_mark_are_kept(run, tmp_path, name, codec, mark, table):
    data, right = ((mark + text).encode(codec) for text in (TEXT, TEXT.replace("recieved", "received")))
    (tmp_path / "a.txt").write_bytes(data)
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(data))
    assert run("check", "--encoding", name, "a.txt")[1].startswith(b"a.txt:3:4: recieved")
    correct = ["correct", "--encoding", name, *table]
    assert run(*correct, stdin=data)[:2] == run(*correct, "a.txt.gz")[:2] == (0, right)
    assert run(*correct, "-i", "a.txt")[0] == 0 and (tmp_path / "a.txt").read_bytes() == right


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("klingon", b"", "unknown encoding"),
        ("hex", b"", "unknown encoding"),
        ("utf-16", TEXT.encode("utf-16-le"), "say --encoding utf-16-le or utf-16-be"),
        ("utf-16", TEXT.encode("utf-16")[:-1], "is not UTF-16"),
        ("cp1252", b"\x81", "byte 0x81 is not CP1252"),
        ("utf-8", TEXT.encode("utf-16"), "--encoding utf-16"),
    ],
)
def test_a_wrong_encoding_is_named(run, name, data, message):
    status, out, err = run("correct", "--encoding", name, stdin=data)
    assert (status, out) == (2, b"") and message in err


@pytest.mark.parametrize("table", [[], ["-c", "name"]])
def test_a_correction_never_brings_a_second_encoding(run, tmp_path, monkeypatch, table):
    change = Finding(0, 9, "jalapenoo", ["jalapeño"], 1.0, "nonword", "nonword")
    monkeypatch.setattr(Checker, "changes", lambda *_, **__: {change.text: [change]})
    monkeypatch.setattr(
        Checker, "correct_block", lambda _, block, **__: block.text.replace(change.text, "jalapeño")
    )
    data = "name\ncafé\njalapenoo\n".encode("cp1252")
    (tmp_path / "a.txt").write_bytes(data)
    correct = ["correct", "a.txt", *table]
    for where in ([], ["-i"]):
        status, out, err = run(*correct, *where)
        assert (status, out) == (2, b"") and "--encoding cp1252" in err
    assert (tmp_path / "a.txt").read_bytes() == data
    assert run(*correct, "--encoding", "cp1252")[1] == data.replace(b"jalapenoo", b"jalape\xf1o")


@pytest.mark.parametrize("order", [1, -1])
def test_a_stray_byte_counts_however_far_it_is_from_the_correction(order):
    pieces = encoded("a", [("caf\udce9",) * 2, ("fine",) * 2, ("pinata", "piñata")][::order], "utf-8")
    assert next(pieces) and next(pieces)
    with pytest.raises(FileError, match="0xE9 is not UTF-8, so writing 'ñ'"):
        next(pieces)


def test_a_correction_that_the_encoding_lacks_is_refused():
    with pytest.raises(FileError, match="needs 'ł', which cp1252 lacks"):
        list(encoded("a", [("zloty", "złoty")], "cp1252"))
