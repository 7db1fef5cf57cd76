import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simsearch.errors import FileError, InputError
from simsearch.lexicon.wordlists import LAYOUTS, read_words

WORDS = ["the", "New York", "café"]
COUNTS = [23135851162, 1300, 7]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")

    def read(content, name="list.txt", layout=None, **options):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_words(folder / name, layout, **options)

    return read


@pytest.mark.parametrize(
    "save",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", " \n\n"),
        lambda text: f"# Words\n\n```text\n{text}\n```\n",
    ],
    ids=["clean", "windows", "loose", "fenced"],
)
@pytest.mark.parametrize(
    "text",
    [
        "the\t23135851162\nNew York\t1300\ncafé\t7\n",
        "the 23135851162\nNew York 1300\ncafé 7",
        "the,23135851162\nNew York,1300\ncafé,7\n",
        "the; 23135851162\nNew York; 1300\ncafé; 7\n",
        "23135851162 the\n   1300 New York\n      7 café\n",
        "the 23,135,851,162\nNew York 1,300\ncafé 7\n",
        "1\tthe\t23135851162\n2\tNew York\t1300\n3\tcafé\t7\n",
        "word count\nthe 23135851162\nNew York 1300\ncafé 7\n",
        'Word,Count\n"the","23,135,851,162"\nNew York,1300\n,\ncafé,7\n',
        "sep=;\nWort;Häufigkeit\nthe;23.135.851.162\nNew York;1.300\ncafé;7\n",
        'id,Raw frequency,note,word_form\n9,23135851162,"a,\nb",the\n8,1300,,New York\n7,7,,café\n',
        "Word list, by frequency\nword,count\nthe,23135851162\nNew York,1300\ncafé,7\n",
        "Export of 2020,,\n\nword,count,\nthe,23135851162,\nNew York,1300,\ncafé,7,\nTotal,23135852469,\n",
        "My own words\nword\tcount\nthe\t23135851162\nNew York\t1300\ncafé\t7\n",
        "My own words\nrank word count\n1 the 23135851162\n2 New York 1300\n3 café 7\n",
        "1 the 23135851162\n2 New York 1300\n3 café 7\n",
        "1. the 23135851162\n2. New York 1300\n3. café 7\n",
        "1,the,23135851162\n5,New York,1300\n9,café,7\n",
        "Sorted by,word,\n,,\nid,word,count\n1,the,23135851162\n2,New York,1300\n3,café,7\n",
        "Frequency rank,Word,Hits\n1,the,23135851162\n2,New York,1300\n3,café,7\n",
        "# from the logs\nthe 23135851162\nNew York 1300\ncafé 7\n",
        '{"the": 23135851162,\n"New York": 1300, "caf\\u00e9": 7}',
    ],
)
def test_counted_lists(read, text, save):
    assert read(save(text)) == (WORDS, COUNTS, set())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", "the\nNew York\ncafé"),
        ("list.txt", "\ufeffthe \r\n\r\n\tNew York\r\ncafé\r\n"),
        ("list.txt", "the,\nNew York,\ncafé,\n"),
        ("list.txt.gz", gzip.compress("the\nNew York\ncafé\n".encode(), mtime=0)),
        ("list.csv", 'Our list\n\nWord\nthe\n"New York"\ncafé\n'),
        ("list.csv", "name,kind\nthe,article\nNew York,city\ncafé,noun\n"),
        ("list.csv", "id,name\n5,the\n9,New York\n2,café\n"),
        ("list.txt", "1. the\n2. New York\n3. café\n"),
        ("list.txt", "8) the\n9) New York\n10) café\n"),
        ("list.txt", "1.the\n2.New York\n2.café\n"),
        ("list.txt", "(1)\tthe\n(2)\tNew York\n(3)\tcafé\n"),
        ("list.txt", "#1 the\n#2 New York\n#3 café\n"),
        ("list.txt", "1 - the\n2 - New York\n3 - café\n"),
        ("list.csv", "\n" * 80 + "word\nthe\nNew York\ncafé\n"),
        ("list.txt", "- the\n- New York\n- café\n"),
        ("list.txt", "0 the\n1 New York\n2 café\n"),
        ("list.csv", "word;position\nthe;1\nNew York;2\ncafé;3\n"),
        ("list.csv", "1,the\n2,New York\n3,café\n"),
        ("list.txt", "```\nthe\nNew York\ncafé\n```"),
        ("list.txt", "~~~\nthe\n~~~\n## More\n~~~\nNew York\ncafé\n"),
        ("list.csv", "```csv\r\nword\r\nthe\r\nNew York\r\ncafé\r\n```\r\n"),
        ("list.json", '["the", "New York", "café"]'),
        ("custom.dic", "the\nNew York\ncafé\n"),
        (".aspell.en.pws", "personal_ws-1.1 en 3 utf-8\nthe\nNew York\ncafé\n"),
        (".aspell.en.pws", "personal_ws-1.1 en 3 \nthe\nNew York\ncafé\n".encode("latin-1")),
        (".aspell.en.pws", "personal_ws-1.1 en 3 iso8859-1\nthe\nNew York\ncafé\n".encode("latin-1")),
    ],
)
def test_lists_without_counts(read, name, content):
    assert read(content, name) == (WORDS, None, set())


@pytest.mark.parametrize(
    "entries",
    [
        ["Boeing 747", "Airbus A380", "Concorde"],
        ["Concorde", "Boeing 747", "Boeing 737"],
        ["Washington, D.C.", "Paris, Texas", "Rome"],
        ["word", "count", "word"],
        ["C#", "#hashtag", "##ing", '"', "1984", "null", "NaN"],
        ["code", "```", "```python"],
        ["北京", "서울", "e\u0301mission"],
    ],
)
def test_entries_stay_as_written(read, entries):
    assert read("\n".join(entries)) == (entries, None, set())


def test_data_that_resembles_a_header_is_kept(read):
    assert read("word,5\ncount,3\n")[:2] == (["word", "count"], [5, 3])
    assert read("apple\nname\nzebra\n", "list.csv").words == ["apple", "name", "zebra"]
    assert read('the\t9\n"\t5\n1984\t4\ntotal\t3\n').words == ["the", '"', "1984", "total"]


@pytest.mark.parametrize(
    ("text", "options", "words", "counts"),
    [
        ("My own words\nthe\t9\nof\t5\n", {"skip": 1}, ["the", "of"], [9, 5]),
        ("New York City\n\nthe 9\nof 5\n", {"skip": 1}, ["the", "of"], [9, 5]),
        ("Stichwort;Zahl\nthe;9\nof;5\n", {"skip": 1}, ["the", "of"], [9, 5]),
        ("Nr,Stichwort\n1,the\n2,of\n3,to\n", {"skip": 1}, ["the", "of", "to"], None),
        ("Top words\n1. the\n2. of\n", {"skip": 1}, ["the", "of"], None),
        ("Made,today\nword,count\nthe,9\n", {"skip": 1}, ["the"], [9]),
        ("101 the\n102 of\n104 to\n", {"columns": "ignore,word"}, ["the", "of", "to"], None),
        ("1 the\n2 of\n", {"columns": "count,word"}, ["the", "of"], [1, 2]),
        ("the,1\nof,2\nto,3\n", {"columns": "word,ignore"}, ["the", "of", "to"], None),
        ("a,3\nb,5\nc,1\nd,4\ne,2\n", {"columns": "word,ignore"}, list("abcde"), None),
        ("the\t1990\t9\nof\t1985\t5\n", {"columns": "word,ignore,count"}, ["the", "of"], [9, 5]),
        ("name,price\ntea,9\nrye,5\n", {"columns": "word,ignore"}, ["tea", "rye"], None),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(read, text, options, words, counts):
    [(name, value)] = options.items()
    with pytest.raises(FileError, match=f"--{name} {value}"):
        read(text)
    assert read(text, **options)[:2] == (words, counts)


def test_with_skip_and_columns_nothing_is_guessed(read):
    assert read("name\nzebra\n", "list.csv", skip=0, columns="word").words == ["name", "zebra"]
    assert read("1. Mai\n2. Mai\n", layout="words").words == ["1. Mai", "2. Mai"]
    for options in ({"columns": "word,cuont"}, {"columns": "count"}, {"skip": -1}):
        with pytest.raises(InputError, match="must"):
            read("a,5", **options)


def test_a_table_of_counts_alone_is_refused(read):
    with pytest.raises(FileError, match="none of words"):
        read("count\n9\n5\n", "list.csv")


def test_the_command_takes_skip_and_columns(command, tmp_path):
    (tmp_path / "w.txt").write_text("Top words\n7 the\n9 of\n")
    assert "--skip 1" in command("build", "w.txt", "--columns", "count,word")[2]
    assert "2 words" in command("build", "w.txt", "--skip", "1", "--columns", "count,word")[1]


def test_the_layout_option_overrides_the_look(read):
    assert read("Boeing 747\nAirbus 380\n").counts == [747, 380]
    assert read("Boeing 747\nAirbus 380\n", layout="words") == (["Boeing 747", "Airbus 380"], None, set())
    assert read("Boeing 747,100\n", layout="comma")[:2] == (["Boeing 747"], [100])
    assert read("a\n```\nb\n```", layout="words").words == ["a", "```", "b", "```"]
    with pytest.raises(InputError, match="choose from words"):
        read("a", layout="excel")


@pytest.mark.parametrize(
    ("written", "counts"),
    [
        ("0.5|1e-7|0", [0.5, 1e-7, 0]),
        ("0,5|1.234,25|3", [0.5, 1234.25, 3]),
        ("1,234.5|2|3", [1234.5, 2, 3]),
        ("12.345|987|3", [12345, 987, 3]),
        ("12.345|0.987|3", [12.345, 0.987, 3]),
        ("12 345|1'000|3", [12345, 1000, 3]),
    ],
)
def test_one_number_convention_serves_the_whole_column(read, written, counts):
    assert read("a;{}\nb;{}\nc;{}".format(*written.split("|"))).counts == counts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no words"),
        (" \n\n", "holds no words"),
        ("word,count\n", "holds no words"),
        ("personal_ws-1.1 en 0\n", "holds no words"),
        ("personal_ws-1.1 en 1\ncafé\n", "line 1: the words look like UTF-8"),
        ("{}", "holds no words"),
        ("```\n```\n", "holds no words"),
        ("Here is the list:\n```\napple\n```\n", "line 1: stands outside the Markdown code fence"),
        ("```\napple\n```\nEnjoy!\n", "line 4: stands outside the Markdown code fence"),
        ("apple 5\n\nbanana\ncherry 3\n", "line 3: has no count"),
        ("apple\tn/a\nbanana\t4\ncherry\t3\n", "line 1: the count 'n/a'"),
        ("a,5\nb,-4\nc,3\n", "line 2: the count '-4'"),
        ("a,5\nb,3\n\nc,inf\n", "line 4: the count 'inf'"),
        ("word,count\na,1,234\nb,5\n", "line 2: has 3 cells"),
        ("word,count\na,1\n,5\n", "line 3: has no word"),
        ('word,count\na,1\n"b,5\nc,6\n', "line 3: has a quotation mark"),
        ("teh\tthe\nadn\tand\n", "line 1: .*tab"),
        ("apple, banana, cherry", "line 1: put each word on a line"),
        ("the 1,234\nof 1,100\n", "line 1: .*give the layout"),
        ("a\n" + "b" * 201, "line 2: .*limit of 200"),
        ('{"a": 1,\n"b": "x"}', "line 2: the count of 'b'"),
        ('{"a": 1,\n"b"', "line 2: is not valid JSON"),
        ('["a", 1]', "array of words"),
        ("[" * 100_000, "array of words"),
        ("personal_repl-1.1 en 0\nteh the\n", "line 1: an Aspell personal word list"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_file_line_and_cause(read, text, message):
    with pytest.raises(FileError, match=f"list.txt.*{message}"):
        read(text)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.dictionaries(
        st.text('abé한 ,;"1', max_size=6).map(lambda text: f"x{text}y"), st.integers(0, 2**40), min_size=1
    ),
    st.sampled_from(",;"),
)
def test_whatever_the_csv_module_writes_is_read_back(read, counts, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("word", "count"), *counts.items()])
    assert read(text.getvalue())[:2] == (list(counts), list(counts.values()))


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.lists(st.sampled_from([*'a1 \t\n\n,;."#\xa0', "word", "count"]), max_size=14).map("".join),
    st.sampled_from(["list.txt", "list.csv"]),
    st.none() | st.sampled_from(LAYOUTS),
    st.none() | st.integers(0, 3),
)
def test_any_text_gives_words_or_a_file_error(read, text, name, layout, skip):
    try:
        words, counts, _ = read(text, name, layout, skip=skip)
    except FileError as error:
        assert name in str(error)
    else:
        assert words and all(words)
        assert counts is None or len(counts) == len(words)
