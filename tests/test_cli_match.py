"""simsearch match."""

import csv
import io
from pathlib import Path

import pytest
from commands import run  # noqa: F401

import simsearch

TABLE = 'n;city\n1;"York, New"\n2;\n3;laquila\n4;Copenhagen\n'


@pytest.fixture
def match(run):  # noqa: F811
    Path("t.csv").write_text(TABLE, "utf-8")
    Path("places.txt").write_text("New York\nNewark\nL’Aquila\n", "utf-8")

    def match(*args, **options):
        status, out, err = run("match", *args, **options)
        return status, list(csv.reader(io.StringIO(out.decode("utf-8-sig")))), err

    return match


def test_a_row_for_each_name_with_the_list_s_own_text(match):
    status, [header, *rows], _ = match("t.csv", "places.txt", "-c", "city", "--threshold", 0.5)
    assert status == 0 and header == ["line", "name", "entry", "id", "probability"]
    assert [row[:3] for row in rows[:2]] == [["2", "York, New", "New York"], ["4", "laquila", "L’Aquila"]]
    assert rows[2] == ["5", "Copenhagen", "", "", ""]


def test_a_saved_index_stdin_and_k(match):
    places = simsearch.build("places.txt", None)
    places.save("p.simsearch")
    _, [_, *rows], _ = match("-", "p.simsearch", "-c", "city", "-k", 2, stdin=b'{"city": "new york"}\n')
    assert [row[2:4] for row in rows] == [[one.entry, str(one.id)] for one in places.match("new york", 2)]


def test_a_list_in_a_table_gives_its_own_ids(match):
    Path("list.csv").write_text('code,name\nNYC,"New\nYork"\nAQ,L’Aquila\nAQ2,L’Aquila\n', "utf-8")
    arguments = "t.csv", "list.csv", "-c", "city", "--list-column", "name"
    _, rows, err = match(*arguments, "--id-column", "code")
    assert [row[2:4] for row in rows[1:3]] == [["New\nYork", "NYC"], ["L’Aquila", "AQ"]]
    assert "repeat an earlier entry" in err
    assert [row[3] for row in match(*arguments)[1][1:3]] == ["2", "4"]


def test_text_stays_text_in_a_spreadsheet(match):
    Path("list.csv").write_text("code,name\n@A1,=Newark\n")
    arguments = "-", "list.csv", "-c", "city", "--list-column", "name", "--id-column", "code"
    _, rows, _ = match(*arguments, stdin=b"city\n+Newark\n")
    assert rows[1][1:4] == ["'+Newark", "'=Newark", "'@A1"]


def test_an_overlong_name_does_not_stop_the_rest(match):
    status, rows, err = match("-", "places.txt", "-c", "city", stdin=b"city\n" + b"x" * 300 + b"\nnewark\n")
    assert status == 0 and [row[2] for row in rows[1:]] == ["", "Newark"] and "the limit is 200" in err


def test_a_failure_leaves_the_old_output(match):
    assert match("t.csv", "places.txt", "-c", "city", "-o", "out.csv")[:2] == (0, [])
    before = Path("out.csv").read_bytes()
    Path("t.csv").write_text("n,city\n" + "1,York\n" * 9000 + "2,York,New\n")
    assert match("t.csv", "places.txt", "-c", "city", "-o", "out.csv")[0] == 2
    assert Path("out.csv").read_bytes() == before and b"New York" in before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("places.txt -c town", "has no column 'town'"),
        ("places.txt -c city -o t.csv", "would be overwritten"),
        ("places.txt -c city -o places.txt", "would be overwritten"),
        ("places.txt -c city --threshold nan", "from 0 to 1"),
        ("places.txt -c city --id-column n", "needs --list-column"),
        ("absent.txt -c city", "absent.txt"),
        ("- -c city", "must be a file"),
    ],
)
def test_mistakes(match, arguments, message):
    status, rows, err = match("t.csv", *arguments.split())
    assert (status, rows) == (2, []) and message in err
    assert Path("t.csv").read_text("utf-8") == TABLE
