import io
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from types import SimpleNamespace

import pytest

import simsearch
from simsearch.cli.ispell import BANNER, main
from simsearch.editors.pipe import Session
from simsearch.lexicon import personal

PROGRAM = [sys.executable, "-m", "simsearch.cli.ispell"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "words"


@pytest.fixture
def session(en, path):
    return Session(en, path)


def run(*arguments, stdin=b""):
    done = subprocess.run([*PROGRAM, *map(str, arguments)], input=stdin, capture_output=True)
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout, done.stderr.decode()


def tell(session, *commands):
    assert not any([session.reply(command + "\n") for command in commands])


def test_a_reply_has_a_line_a_word(session):
    right, wrong, hopeless, *end = session.reply("^the wrold 日本\n").split("\n")
    assert (right, hopeless, end) == ("*", "# 日本 11", ["", ""])
    assert wrong.startswith("& wrold 10 5: world, ") and wrong.count(", ") == 9
    assert session.reply("\n") == session.reply("^12 ...\n") == "\n"


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("wrold", "& wrold 10 0: world"),
        ("^😀 Wrold", "& Wrold 10 3: World"),
        ("^“dosen’t”\r", "& dosen’t 10 2: doesn’t"),
        ("^'cafe\u0301e'", "& cafe\u0301e 10 2: "),
        ("^*wrold", "& wrold 10 2: "),
        ("^" + "x" * 201, "# " + "x" * 201 + " 1\n"),
    ],
)
def test_words_are_echoed_exactly_at_their_offsets(session, line, start):
    assert session.reply(line + "\n").startswith(start)


def test_an_endless_run_of_accents_is_not_normalised(session):
    word = "a" + "\u0301\u0316" * 300_000  # sorting these marks would take minutes
    assert session.reply(f"^{word}\n") == f"# {word} 1\n\n"


def test_what_is_left_alone(session):
    text = "cafe\u0301 q h2so4 https://exmple.org/pth nme@exmple.org www.exmple.org wr\udcf6ld wel-known"
    assert session.wrong_words(text) == ["wel"]


def test_terse_and_tex_modes(session):
    tell(session, "!", "~tex")
    assert session.reply("^the end\n") == "\n"
    tell(session, "%", "+")
    assert session.reply("^the end\n") == "*\n*\n\n"
    text = r"\textbf{wrold} \citep[p.~3]{knth} \\teh"
    assert session.wrong_words(text) == ["wrold", "teh"]
    tell(session, "-")
    assert session.wrong_words(text) == ["textbf", "wrold", "citep", "knth", "teh"]


@pytest.mark.parametrize(
    ("mode", "text", "wrong"),
    [
        ("html", '<p clas="zzq">caf&eacute; <b>wrold</b> <code>teh</code> w<i>rol</i>d', ["wrold"]),
        ("html", "😀 zork&eacute; wr\udcf6ld nme@exmple.org", ["zork&eacute;"]),
        ("tex", r"caf\'e zork\'e $xyzq$ \ref{teh} Zo\ss q \emph{w}rold", [r"zork\'e"]),
        ("markdown", "wrold `teh` **w**rold [the](exmple)", ["wrold"]),
        ("nroff", "<clas>", ["clas"]),
    ],
)
def test_markup_is_skipped_and_words_are_echoed_as_written(session, mode, text, wrong):
    tell(session, "!", "+" + mode)
    for line in (text, "^" + text):
        replies = [reply.split() for reply in session.reply(line + "\n").splitlines() if reply]
        assert [(reply[1], reply[3]) for reply in replies] == [(w, f"{line.index(w)}:") for w in wrong]


ASPELL_S_REPLIES = [
    ("$$pp", "0: \n"),
    ("*zorkmid", ""),
    ("*zorkmid", ""),
    ("@frobz", ""),
    ("$$pp", "1: zorkmid\n"),
    ("$$ps", "1: frobz\n"),
    ("$$l", "en\n"),
    ("$$cr lang", "en\n"),
    ("$$cs sug-mode , fast", ""),
    ("$$cr  sug-mode ", "fast\n"),
    ("$$cr nope", "\n"),
    ("$$cs x", ""),
    ("$$ra x", ""),
    ("$$ra wrold,sword", ""),
    ("$$zz wrold", ""),
    ("$$", ""),
    ("$the", "*\n\n"),
    ("$$cs ignore,3", ""),
    ("$$cs ignore,x", ""),
    ("$$cs suggest,false", ""),
    ("^teh wrold", "*\n# wrold 5\n\n"),
]


def test_aspell_s_commands(session):
    assert [(line, session.reply(line + "\n")) for line, _ in ASPELL_S_REPLIES] == ASPELL_S_REPLIES


@pytest.mark.skipif(not shutil.which("aspell"), reason="needs Aspell")
def test_aspell_gives_those_replies(path):
    lines, replies = zip(*ASPELL_S_REPLIES, strict=True)
    command = ["aspell", "-a", "--lang=en", f"--home-dir={path.parent}"]
    done = subprocess.run(command, input="\n".join(lines) + "\n", capture_output=True, text=True)
    if not done.stdout:
        pytest.skip("needs Aspell's English dictionary")
    assert done.stdout.partition("\n")[2] == "".join(replies)


def test_a_chosen_replacement_comes_first(session):
    tell(session, "$$ra wrold , sword", "$$ra teh,a, b", "$$ra recieve,receive")
    assert session.reply("^Wrold\n").startswith("& Wrold 10 1: Sword, World, ")
    assert session.reply("^teh\n").startswith("& teh 10 1: the, ")
    assert session.reply("^recieve\n").count(" receive,") == 1


def test_each_word_is_indexed_once(session, monkeypatch):
    calls, with_words = [], simsearch.Suggester.with_words

    def recorded(self, words):
        calls.append((self, list(words), with_words(self, words)))
        return calls[-1][2]

    monkeypatch.setattr(simsearch.Suggester, "with_words", recorded)
    words = [f"zork{letter}mid" for letter in "abcde"]
    for word in words:
        for _ in range(2):
            tell(session, "*" + word)
            assert f" {word}," in session.reply(f"^{word}d\n")
    assert [added for _, added, _ in calls] == [[word] for word in words]
    assert all(later[0] is earlier[2] for earlier, later in pairwise(calls))


def test_added_words(en, session, path):
    tell(session, "*Zorkmid", "&KUBECTL", "@frobz", "*", "*" + "x" * 300)
    assert session.wrong_words("Zorkmid's ZORKMID zorkmid kubectl Kubectl frobz") == ["zorkmid"]
    assert ": kubectl," in session.reply("^kubctl\n")
    assert not path.exists()
    tell(session, "#")
    assert path.read_text() == "Zorkmid\nkubectl\n"
    assert Session(en, path).wrong_words("kubectl frobz") == ["frobz"]


def test_hunspell_s_marks(en, path):
    path.write_text("zorkmid/coin\n*world\n")
    session = Session(en, path)
    assert session.wrong_words("zorkmid World") == ["World"]
    assert " world," not in session.reply("^wrold\n")
    tell(session, "*world", "#")
    assert not session.wrong_words("world") and path.read_text() == "zorkmid/coin\nworld\n"


@pytest.mark.parametrize(
    ("before", "word", "after"),
    [
        (b"", "zoë", "zoë\n".encode()),
        (b"\xef\xbb\xbfb/a\r\n\r\na", "c", b"\xef\xbb\xbfb/a\r\n\r\na\r\nc\r\n"),
        (b"a\n", "a", b"a\n"),
        (b"personal_ws-1.1 en 0", "a", b"personal_ws-1.1 en 1\na\n"),
        (b"personal_ws-1.1 en 1 \ncaf\xe9\n", "zoë", b"personal_ws-1.1 en 2 \ncaf\xe9\nzo\xeb\n"),
        (
            b"personal_ws-1.1 de 9 utf-8\r\na\r\n",
            "zoë",
            "personal_ws-1.1 de 2 utf-8\r\na\r\nzoë\r\n".encode(),
        ),
        (b"personal_ws-1.1 en 1 \ncaf\xe9\n", "Łódź", "personal_ws-1.1 en 2 utf-8\ncafé\nŁódź\n".encode()),
        (b"personal_ws-1.1 en 0\n", "Ã©", "personal_ws-1.1 en 1 utf-8\nÃ©\n".encode()),
    ],
)
def test_a_list_keeps_its_format(path, before, word, after):
    path.write_bytes(before)
    personal.add(path, [word])
    assert path.read_bytes() == after and word in personal.read(path).words


@pytest.mark.skipif(not shutil.which("aspell"), reason="needs Aspell")
def test_aspell_and_we_share_a_list(path):
    def aspell(mode, text):
        command = ["aspell", mode, "--lang=en", "--encoding=utf-8", "-p", path]
        return subprocess.run(command, input=text.encode(), capture_output=True)

    if aspell("-a", "*zorké\n#\n").returncode:
        pytest.skip("needs Aspell's English dictionary")
    personal.add(path, ["frobzé"])
    assert personal.read(path).words == ["zorké", "frobzé"]
    assert aspell("list", "zorké frobzé wrold").stdout == b"wrold\n"


def test_an_unreadable_list_is_not_overwritten(path):
    path.write_bytes(b"caf\xe9\n")
    with pytest.raises(simsearch.FileError, match="line 1"):
        personal.add(path, ["a"])
    assert path.read_bytes() == b"caf\xe9\n"


def test_processes_that_save_one_list_lose_no_words(en, path):
    lists = [[f"{name}{'x' * n}" for n in range(60)] for name in "abc"]
    scripts = ["".join(f"*{word}\n#\n" for word in words).encode() for words in lists]
    with ThreadPoolExecutor(3) as pool:
        assert [done[0] for done in pool.map(lambda s: run("-a", "-p", path, stdin=s), scripts)] == [0] * 3
    assert sorted(path.read_text().split()) == sorted(sum(lists, []))


def test_words_outlive_a_failed_save(session, path):
    tell(session, "*zorkmid")
    path.mkdir()
    with pytest.raises(simsearch.FileError):
        session.reply("#\n")
    path.rmdir()
    tell(session, "#")
    assert path.read_text() == "zorkmid\n"


def test_the_command(en, path):
    assert run("-vv")[:2] == (0, (BANNER + os.linesep).encode())
    status, out, _ = run("-a", "-m", "-B", "-C", "-Ttex", "-d", "en_US", "-p", path, stdin=b"^a\rb \xff\n\n")
    assert (status, out.decode()) == (0, f"{BANNER}\n*\n*\n\n\n")
    assert run("-l", "-i", "latin-1", stdin=b"teh caf\xe9\nzork\xe9 teh")[1] == b"teh\nzork\xe9\nteh\n"


@pytest.mark.parametrize(
    ("arguments", "wrong"),
    [
        ("-l --lang=en_US --sug-mode=ultra", "colour teh"),
        ("-l --lang en_US.UTF-8 -W 3", "colour"),
        ("list -l en_GB --run-together", "color teh"),
        ("-l -d en_GB-ise", "color teh"),
        ("-l --lang=en_US --master=en_GB-ise-w_accents", "color teh"),
        ("-l -d en_US,en_GB", "teh"),
    ],
)
def test_dictionaries_as_clients_name_them(arguments, wrong, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("color colour teh\n"))
    assert main(arguments.split()) == 0 and capsys.readouterr().out.split() == wrong.split()


def test_each_dictionary_offers_its_spelling(path):
    session = Session(simsearch.load("en-US"), path, [simsearch.load("en-GB")])
    offers = session.reply("^neighbuor\n").strip().partition(": ")[2].split(", ")
    assert {"neighbor", "neighbour"} <= set(offers) and len(set(offers)) == len(offers) == 10


def test_html_is_listed_whole(en):
    page = b"<script>\nvar teh\n</script>\n<p\nclas>wrold</p>\n"
    assert run("-l", "-H", stdin=page)[:2] == run("list", "--mode=html", stdin=page)[:2] == (0, b"wrold\n")


def test_options_reach_the_session(en):
    out = run("pipe", "-H", "--sug-mode=fast", stdin=b"$$cr sug-mode\n^<p clas>the\n")[1]
    assert out.decode() == f"{BANNER}\nfast\n*\n\n"


@pytest.mark.parametrize("arguments", ["", "-a -l", "-a list", "-a -v", "-l en", "-a -d en,"])
def test_bad_usage(arguments):
    assert run(*arguments.split())[:2] == (2, b"")


def test_each_reply_is_one_write(en, monkeypatch):
    writes = []
    monkeypatch.setattr(sys, "stdin", io.StringIO("^the end\n"))
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=writes.append, flush=lambda: None))
    assert main(["-a"]) == 0 and writes == [BANNER + "\n", "*\n*\n\n"]


@pytest.mark.parametrize(("option", "cause"), [("-d", "no such file"), ("-i", "unknown encoding")])
def test_bad_options(option, cause):
    status, out, error = run("-a", option, "klingon")
    assert (status, out) == (2, b"") and cause in error


@pytest.mark.parametrize("mode", [[], ["-t"], ["-H"]])
def test_checking_does_not_wait_for_numpy(en, path, mode):
    path.write_text("kubectl\n")
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "-a", "-p", path, *mode]
    done = subprocess.run(command, input=b"^the kubectl\n", capture_output=True, check=True)
    assert done.stdout.endswith(b"*\n*\n\n") and b"numpy" not in done.stderr
