import csv
import gzip
import io
import json

import pytest
from foods import LINES

from simsearch import FileError
from simsearch.cli import main
from simsearch.domain import correcting
from simsearch.domain.correcting import correct_column
from simsearch.domain.training import train
from simsearch.files.records import records


@pytest.fixture(scope="module")
def foods():
    return train(LINES)


@pytest.fixture(scope="module")
def model(foods, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "foods.checker"
    foods.save(path)
    return str(path)


@pytest.fixture
def correct(foods, tmp_path):
    def run(data, name="table.csv", **options):
        (tmp_path / name).write_bytes(data)
        output = io.BytesIO()
        correct_column(foods, tmp_path / name, "name", output, **options)
        return output.getvalue()

    return run


# @ is the typo that must be mended; the one that is spelt out must stay.
TABLES = [
    b"id,name,note\n1,@,chicken breadt\n",
    b'\xef\xbb\xbf"name";"note"\r\n"@, grilled";"a\r\nb"\r\n\r\n;\r\n@;007',
    b'Foods, 2024\n\nid, Name \n1, "@, 1/4"" fat"\n',
    b"sep=;\nid;NAME\n1,5;@\n2\n",
    b"name\nid|name\n1|@\n",
    b"Sorted by,name,\n,,\nid,sku,name\n1,chicken breadt,@\n",
    b"Sorted by;Name\nid;sku;name\n1;chicken breadt;@\n",
    b"name,,\nid,sku,name\n1,chicken breadt,@\n",
    b"id,name,field\n1,@,name\n2,@,chicken breadt\n",
    b"name\n@, grilled\n",
    b"name\n@\nMilk, name\n@\n@, grilled, cold\n",
    b'note,name\n"chicken breadt,\n""x""","Milk\n@"\n',
    b'note\tname\n"best" chicken breadt\t@\n"open\t@\n2"\t@\n"a\tb"\t"@"\n',
    b"id,name\r1,@\r",
    b"note,name\ncaf\xe9,@\n",
    b'{"n": 1.10, "x": {"name": "chicken breadt"},  "name" : "@" }\r\n\n{"name": null}\n{"name": 3}\n{}',
    b'\xef\xbb\xbf{"name":"@, caf\\u00e9"}\n{"name":"@, caf\xc3\xa9","x":[{},"}"]}\n',
]


@pytest.mark.parametrize("table", TABLES)
def test_only_the_cell_changes(correct, table):
    assert correct(table.replace(b"@", b"chicken breadt")) == table.replace(b"@", b"chicken breast")


def test_compression_is_told_by_content(correct):
    assert correct(gzip.compress(b"name\nchicken breadt\n")) == b"name\nchicken breast\n"


@pytest.mark.parametrize(
    "table, message",
    [
        (b"", "is empty"),
        (b"id;title\n1;a\n", "has no column 'name'; it has 'id', 'title'"),
        (b"Sorted by,name\nname,sku\na,b\n", "line 2: this or line 1 may be the header.*name@2"),
        (b"Sorted by,name,down\n,,\nid,sku,name\n1,a,b\n", "line 3: this or line 1 .*name@3"),
        (b"title,kind\nMilk,name\nRye,bread\n", "line 2: may be the header or data"),
        (b"name,name\na,b\n", "2 columns"),
        (b"name,id\nMilk, 1 cup,3\n", "line 2: has 3 cells"),
        (b'id,name\n1,a\n2,"b\n3,c\n', "line 3: has a quotation mark"),
        ("id,name\n".encode("utf-16"), "UTF-16"),
        (b'{"name": "a"}\n[1]\n', "line 2"),
        (b'{"name": "a"}\n{"name"\n', "line 2"),
        (b'{"title": "a"}\n', "it has 'title'"),
    ],
)
def test_a_doubtful_table_is_refused(correct, table, message):
    with pytest.raises(FileError, match=message):
        correct(table)


def test_the_column_may_give_the_header_s_line(tmp_path):
    (tmp_path / "t.csv").write_text("Sorted by,name\nname,top@1\na,b\n")
    cells = {column: [r[2] for r in records(tmp_path / "t.csv", column)] for column in ("name@2", "top@1@2")}
    assert cells == {"name@2": [None, "a"], "top@1@2": [None, "b"]}


def test_workers_keep_the_order(correct, monkeypatch):
    monkeypatch.setattr(correcting, "CHUNK", 500)
    table = b"id,name\n" + b"".join(b"%d,chicken breadt %d\n" % (i, i) for i in range(400))
    assert correct(table, workers=2) == table.replace(b"breadt", b"breast")


def test_the_review_holds_no_formula(correct):
    texts = ["chicken breadt", *(f"{start} chicken breadt" for start in ("=1+1", " +1", "-1", "@a", "a;=1"))]
    review = io.BytesIO()
    correct("\n".join(json.dumps({"name": text}) for text in texts).encode(), review=review)
    rows = list(csv.DictReader(io.StringIO(review.getvalue().decode("utf-8-sig"))))
    assert [row["before"].split(" chicken")[0] for row in rows[1:]] == [
        "'=1+1",
        "' +1",
        "'-1",
        "'@a",
        "a;'=1",
    ]
    assert [rows[0][key] for key in ("line", "after", "typed")] == ["1", "chicken breast", "breadt"]
    assert 0.9 < float(rows[0]["confidence"]) <= 1


def test_an_interrupted_run_leaves_the_input_whole(model, tmp_path, monkeypatch):
    table = b"name\n" + b"chicken breadt\n" * 50
    (tmp_path / "t.csv").write_bytes(table)
    whole = correcting.records

    def interrupted(*arguments):
        yield from list(whole(*arguments))[:40]
        raise KeyboardInterrupt

    monkeypatch.setattr(correcting, "CHUNK", 100)
    monkeypatch.setattr(correcting, "records", interrupted)
    monkeypatch.chdir(tmp_path)
    assert main(["correct", "t.csv", "-c", "name", "--model", model, "-i", "--review", "r.csv"]) == 130
    assert (tmp_path / "t.csv").read_bytes() == table
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


def test_train_then_correct(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "clean.jsonl").write_text("".join(json.dumps({"name": line}) + "\n" for line in LINES))
    (tmp_path / "t.tsv").write_text("id\tname\n1\tMilk, 1 up\n")
    assert main(["train", "clean.jsonl", "--column", "name", "-o", "foods", "--precision", "0.95"]) == 0
    assert "expected precision 0.9" in capsys.readouterr().err
    correct = ["correct", "t.tsv", "--model", "foods"]
    for refused in (["-c", "name", "--review", "t.tsv"], ["-c", "name", "-o", "foods"], ["-i"], ["-o", "x"]):
        assert main([*correct, *refused]) == 2
    assert main([*correct, "-c", "name", "-o", "out.tsv.gz"]) == main([*correct, "-c", "name", "-i"]) == 0
    assert (tmp_path / "t.tsv").read_text() == "id\tname\n1\tMilk, 1 cup\n"
    assert gzip.decompress((tmp_path / "out.tsv.gz").read_bytes()) == (tmp_path / "t.tsv").read_bytes()
