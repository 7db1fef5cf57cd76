import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simsearch.errors import FileError, InputError
from simsearch.lexicon.pairs import LAYOUTS, read_pairs


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("pairs") / "pairs.txt"

    def read(text, layout=None, **options):
        path.write_bytes(text.encode())
        return read_pairs(path, layout, **options)

    return read


@pytest.mark.parametrize(
    "save",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: "# Errors from our logs\n" + text,
        lambda text: f"```tsv\n{text}\n```\n",
    ],
    ids=["clean", "windows", "commented", "fenced"],
)
@pytest.mark.parametrize(
    "text",
    [
        "teh\tthe\nalot\ta lot\ncafe\tcafé\n",
        "teh,the\nalot,a lot\n,\ncafe,café",
        "teh; the\nalot; a lot\ncafe; café\n",
        "teh\tthe\t12\nalot\ta lot\t3\ncafe\tcafé\t1\n",
        "teh,12,the\nalot,3,a lot\ncafe,1,café\n",
        "1,teh,the\n2,alot,a lot\n3,cafe,café\n",
        "teh\t\tthe\nalot\ta lot\ncafe\tcafé\n",
        "wrong,right\nteh,the,12\nalot,a lot,3\ncafe,café,1\n",
        "wrong,right,note\nteh,the,common\nalot,a lot\ncafe,café,French\n",
        "teh->the\t12\nalot->a lot, 3\ncafe->café\t1\n",
        'Misspelling,Correction\nteh,the\nalot,"a lot"\ncafe,café\n',
        "id;right;note;wrong\n1;the;x;teh\n2;a lot;;alot\n3;café;y;cafe\n",
        "Error type\tTypo\tCorrection\nM\tteh\tthe\nM\talot\ta lot\nM\tcafe\tcafé\n",
        "Errors from our logs\nwrong,right\nteh,the\nalot,a lot\ncafe,café\n",
        "original,misspelled\nthe,teh\na lot,alot\ncafé,cafe\n",
        "original,corrected\nteh,the\nalot,a lot\ncafe,café\n",
        "Word;Typo\nthe;teh\na lot;alot\ncafé;cafe\n",
        "word\tcorrection\nteh\tthe\nalot\ta lot\ncafe\tcafé\n",
        "Correct spelling,Misspelled word\nthe,teh\na lot,alot\ncafé,cafe\n",
        "source,target\nteh,the\nalot,a lot\ncafe,café\n",
        "1. teh -> the\n2. alot -> a lot\n3. cafe -> café\n",
        "teh->the\nalot -> a lot\ncafe->café,\n",
        "$the\nteh\n$a_lot\nalot 2\n$café\ncafe\n",
    ],
)
def test_each_layout(read, text, save):
    assert read(save(text)) == [("teh", ("the",)), ("alot", ("a lot",)), ("cafe", ("café",))]


@pytest.mark.parametrize(
    "text",
    [
        "alot\tallot\ta lot",
        "alot\tallot, a lot",
        "alot,allot|a lot",
        'wrong,right\nalot,"allot, a lot"',
        "wrong,right\nalot,allot,a lot",
        "wrong,right 1,right 2\nalot,allot,a lot",
        "wrong,right1,right2\nalot,allot,a lot\nu,you,ewe\nr,our,hour",
        "alot\tallot\ta lot\t12\nadn\tand\t\t3",
        "alot->allot, a lot,",
        "alot->allot, a lot",
        "alot->allot, a lot, disabled for now\nadn->and, an,",
    ],
)
def test_several_right_answers(read, text):
    assert read(text)[0] == ("alot", ("allot", "a lot"))


def test_every_row_is_a_pair_of_its_own(read):
    assert read("adn\tand\nadn\tan\nadn\tand\n") == [("adn", ("and",)), ("adn", ("an",)), ("adn", ("and",))]
    assert read("eror error\nworng wrong\n") == [("eror", ("error",)), ("worng", ("wrong",))]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Errors from our logs\nteh\tthe\nadn\tand\n", {"skip": 1}),
        ("alot a lot\nteh the\nadn and\n", {"skip": 1}),
        ("alot a lot\n\nteh\tthe\nadn\tand\n", {"skip": 1}),
        ("alot a lot\nteh->the\nadn->and\n", {"skip": 1}),
        ("wrong -> right\nteh->the\nadn->and\n", {"skip": 1}),
        ("Our own errors\n$the\nteh\n$and\nadn\n", {"skip": 1}),
        ("Column1,Column2\nteh,the\nadn,and\n", {"skip": 1}),
        ("before,after\nteh,the\nadn,and\n", {"skip": 1}),
        ("original,input\nthe,teh\nand,adn\n", {"skip": 1, "columns": "right,wrong"}),
        ("juste,faute\nthe,teh\nand,adn\n", {"skip": 1, "columns": "right,wrong"}),
        ("lemma,typo\nthe,teh\nand,adn\n", {"skip": 1, "columns": "right,wrong"}),
        ("teh,the,common\nadn,and,rare\n", {"columns": "wrong,right,ignore"}),
    ],
)
def test_a_doubt_names_the_options_that_settle_it(read, text, options):
    with pytest.raises(FileError) as refusal:
        read(text)
    assert all(f"--{name} {value}" in str(refusal.value) for name, value in options.items())
    assert read(text, **options) == [("teh", ("the",)), ("adn", ("and",))]


@pytest.mark.parametrize("row", ["u,ewe", "corect word,correct word", "bad ansewr,bad answer"])
def test_a_first_pair_is_not_taken_for_a_header(read, row):
    assert len(read(f"{row}\nteh,the\nadn,and\n")) == 3


def test_a_far_first_pair_is_kept_among_other_far_ones(read):
    assert len(read("yoo,ewe\nteh,the\nsed,mentioned\n")) == 3


def test_an_odd_first_pair_is_kept_on_request(read):
    assert read("yoo,ewe\nteh,the\nadn,and\n", skip=0)[0] == ("yoo", ("ewe",))
    assert read("wrong,right\nteh,the\n", skip=0, columns="wrong,right")[0] == ("wrong", ("right",))


def test_the_layout_option_overrides_the_look(read):
    assert read("a->b\tc", layout="tab") == [("a->b", ("c",))]
    with pytest.raises(InputError, match="choose from"):
        read("a\tb", layout="excel")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no pairs"),
        ("wrong,right\n", "holds no pairs"),
        ("teh\tthe\n\nadn\nhte\tthe\n", "line 3: needs a misspelling"),
        ("teh\nadn\tand\nhte\tthe\n", "line 1: needs a misspelling"),
        ("teh->the\nadn->\n", "line 2: needs a misspelling"),
        ("teh->the\nadn and\nhte->the", "line 2: has no ->"),
        ("teh\tthe\nadn\tand\tcheck this\n", "line 2: 'check this' in column 3 may be a note.*add a header"),
        ("teh,the,4,nonword\nform,from,2,real-word\n", "line 1: 'nonword' in column 4 may be a note"),
        ("teh,the,2024-05-01\n", "line 1: '2024-05-01' in column 3 may be a note"),
        ("teh,,unsure\nadn,and\n", "line 1: 'unsure' in column 3 may be a note"),
        ("wrong,right\nteh,the,common\n", "line 2: 'common' in column 3 may be a note"),
        ("teh->the\tcommon\n", "line 1: has text after a tab"),
        pytest.param("teh,the\n" + "x" * 201 + ",y", "line 2: .*limit of 200", id="overlong"),
        ("teh the\nalot a lot\n", "line 2: has several spaces"),
        ("teh\n$the\nhte\n", "line 1: .*before the first"),
    ],
)
def test_errors_name_file_line_and_cause(read, text, message):
    with pytest.raises(FileError, match=f"pairs.txt.*{message}"):
        read(text)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*'a1 \t\n\n,;"$_', "->", "wrong", "right"]), max_size=14).map("".join),
    st.none() | st.sampled_from(LAYOUTS),
)
def test_any_text_gives_pairs_or_a_file_error(read, text, layout):
    try:
        pairs = read(text, layout)
    except FileError as error:
        assert "pairs.txt" in str(error)
    else:
        assert pairs and all(wrong and right and all(right) for wrong, right in pairs)
