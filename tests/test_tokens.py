import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from simsearch._checking import REPLACED, SWAPPED, slip_between
from simsearch.text import blocks as tokens
from simsearch.text.tokens import words_of

INVISIBLE = "[\u00ad\u200b-\u200f\u2060\ufeff]"


def words(text):
    return [word for _, _, word in words_of(text)]


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("'Don’t,' she said—\"it's the dogs' bowl.\"", "Don’t she said it's the dogs bowl"),
        ("a last-minute, **bold** 20-year plan😀ok", "a last minute bold year plan ok"),
        ("cafe\u0301 naïve", "cafe\u0301 naïve"),
        ("24/7 1,000.5 3rd ab123 snake_case a.b.c $HOME --flag #tag @me f(x)", "x"),
        ("see https://a.org/x,y?q=(z) www.b.org/a,b me@c.org d.org/e?f=g now", "see now"),
        ("/usr/lib ./run ~/notes C:\\Users\\me a/b/c src/ notes.txt", ""),
        ("a `b c` d ``e ` f`` g", "a d g"),
        ("a\n```py\nb\n\n~~~\nc\n```\nd\n~~~~\ne\n~~~\nf", "a d e f"),
        ("a\r\n```\r\nb\r\n```\r\nc", "a c"),
        ("a\n\n    pip instal x\n    y = 1\n\nb", "a b"),
        ("a\n\n    An indented paragraph.\n", "a An indented paragraph"),
        ('[text](some/where) <a href="x y">link</a>', "text link"),
        ("we recom-\nmend it", "we it"),
        ("we recom-\r\n  mend it", "we it"),
        ("we recom-\rmend it", "we it"),
        ("we recom- \t\n mend it", "we it"),
        ("so I believe-\n\nor not-\n", "so I believe or not"),
        ("a <code>b <i>c</i></code> d <pre>\ne\n\nf</pre> g <code> h", "a d g h"),
        ("a::\n\n  b = 1\n\n  c\n\nd", "a d"),
        ("- a\r\n\r\n  b::\r\n\r\n    c\r\n\r\n  d", "a b d"),
        (".. code-block:: py\n   :linenos:\n\n   a\n\n.. note::\n\n   b", "code block py note b"),
        ("soft\u00adware im\u200bportant caf\udce9 " + "x" * 65, "software important"),
        ("a {b} ${c} {{ d e }} {% if f g h %} %(i)s {j k l}", "a j k l"),
        ("a `b`-based `c`'s d", "a based d"),
    ],
)
def test_words(text, want):
    assert words(text) == want.split()


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("ab'’-/.:`\n\r (1", max_size=40))
def test_offsets_are_exact(text):
    found = words_of(text)
    assert all(
        re.sub(INVISIBLE, "", text[start:end]) == re.sub(INVISIBLE, "", word) for start, end, word in found
    )
    assert all(a[1] <= b[0] for a, b in zip(found, found[1:], strict=False))


@pytest.mark.parametrize("unit", ["One line here.\r\n", "no line end ", "x", "A paragraph.\n\n"])
def test_blocks_do_not_depend_on_how_text_arrives(unit):
    text = unit * (3 * tokens.BLOCK // len(unit))
    whole = list(tokens.blocks([text]))
    assert list(tokens.blocks(text[i : i + 9999] for i in range(0, len(text), 9999))) == whole
    assert "".join(block.text for block in whole) == text
    assert all(
        len(block.text) <= tokens.BLOCK and text.startswith(block.text, block.offset) for block in whole
    )


@pytest.mark.parametrize("mark", ["\r", ","])
def test_a_list_without_spaces_is_not_cut_inside_a_word(mark):
    blocks = tokens.blocks([f"separately{mark}" * (tokens.BLOCK // 4)])
    assert {block.text[:10] for block in blocks} == {"separately"}


def test_a_fence_stays_open_across_blocks():
    assert words("before\n```\n" + "some code\n\n" * (tokens.BLOCK // 4) + "```\nafter") == [
        "before",
        "after",
    ]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("ab", max_size=5), st.text("ab", max_size=5))
def test_one_edit_agrees_with_rapidfuzz(a, b):
    assert (REPLACED <= slip_between(a, b) <= SWAPPED) == (OSA.distance(a, b) == 1)
