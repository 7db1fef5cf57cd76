import random
import time

import pytest

import simsearch
from simsearch.text import blocks as cutting
from simsearch.text.blocks import BLOCK, blocks, is_bare
from simsearch.text.markup import BREAK, Markup
from simsearch.text.syntax import SYNTAXES, is_code, parse, syntax_of
from simsearch.text.tokens import words_of


def shown(text, syntax):
    """The words that are checked. A frozen one has a star before it."""
    frozen = [
        (b.offset + start, b.offset + end) for b in blocks([text], syntax) for start, end in b.markup.frozen
    ]
    return " ".join(
        "*" * any(first < end and start < last for first, last in frozen) + word
        for start, end, word in words_of(text, syntax)
    )


MARKDOWN = [
    ("[1][one](a) visit<http://b.c>", "*one *visit"),
    ("the **im**portant _one_ ~~two~~ **Ü**ber", "the important one two Über"),
    ("a `b` c\n\n    d\n\n> e\n>\n>     f\n\n1) ```\n   g\n   ```\n\nh", "a c e h"),
    ('[a b](c "d") ![e f](g) <http://h.i> [j][k]\n\n[k]: l "m"', "a b e f j"),
    ("[a b] and [c][] or [d e]\n\n[a b]: x\n[c]: y", "*a *b and *c or *d *e"),
    ("# One two\n\n# Three\n\n[see](#one-two)", "*One *two Three see"),
    ("---\nslug: a b c\ntitle: One two three\n---\n\nd", "*One *two *three d"),
    ("---\n\na\n\n---\n\nb", "a b"),
    ("a $b c$ d\n\n$$\ne\n\nf\n$$\n\n$5 or $6 \\(x + y\\)", "a d or"),
    ("| a | b |\n|---|---|\n| c | `d` |\n\ne[^f]\n\n[^f]: g\n\n- [x] h", "a b c e g h"),
    ("caf&eacute; organi&shy;zation <b>i</b>t <kbd>a b</kbd> Vec<T>", "café organization it"),
    ("<div class='a b'>\nc\n<pre>\nd\n\ne\n</pre>\n\nf", "c f"),
    ("a {{ b c d }} {% e f g %} {{< h i >}} {{#include j k}} l", "a l"),
    ("{% highlight c %}\nint a b\n{% endhighlight %}\n\nc", "c"),
    ('!!! note "A title"\n\n    b\n\n        c\n\n:::tip D\ne\n:::\n\n> [!NOTE]\n> f', "A title b D e f"),
    ("```{note}\n:class: a\nb {ref}`c`\n```\n\n```{code} d\ne\n```\n\n## F {#g}", "b F"),
    ("one` two\n\nthree`four` five\\", "*one two *three *five"),
    (
        "<!-- toc -->\n\n<!-- This is a remark. -->\n\n<!-- run this now -->",
        "This is a remark *run *this *now",
    ),
]
MDX = [
    ("import A from 'b'\nexport const c = {\n  d: 1 }\n\ne {f + g h i} j", "e j"),
    (
        "<Tabs a={b => c d}\n  e='f g'>\n    <Tab>\n    h *i*\n    ```\n    j\n    ```\n    </Tab>\n</Tabs>",
        "h i",
    ),
]
RST = [
    ("One two\n~~~~~~~\n\nthree", "*One *two three"),
    (".. seealso::\n\n   a\n\n.. note:: b\n   :class: c\n\n   d", "a b d"),
    (".. code-block:: a\n   :caption: One two three\n\n   b\n\nc\n\n.. toctree::\n\n   d", "One two three c"),
    ("a::\n\n  b\n\n  c\n\n- d::\n\n    e\n\n  f\n\n>>> g\nh\n\ni", "a d f i"),
    ("    a::\n\n\tb\n\nc", "a c"),
    (".. py:function:: a(b)\n   :module: c\n\n   d\n\n   :param e: f g\n   :type e: g or h", "d f g"),
    (".. versionadded:: 1.0 a\n.. _b c: d\n.. |e| image:: f\n.. [g] h", "a h"),
    (".. unheard:: a\n\n   one two three\n\n.. other::\n\n   b", "*one *two *three"),
    ("a ``b`` :c:`d` `e` |f| [g]_ h_ :ref:`i j <k>` :term:`l` **m**\\ n *args", "a i j *l mn"),
    ("`a b`_ `c <d>`_ `e <f>`_ e_ `g`__ _`h`", "*a *b c *e g *h"),
    ("+---+\n| a |\n+---+\n\n=== ===\nb   c\n\nd   e\n=== ===\n\nf", "*a *b *c *d *e f"),
    (".. This is a remark.\n\n.. a = one two three\n\n.. b", "This is a remark *a *one *two *three"),
    (
        ".. glossary::\n\n   One\n      two\n\nThree\n   four\nfive : int\n   six",
        "*One two Three four *five *int six",
    ),
]
HTML = [
    ("<!DOCTYPE html><p class='a > b'>c <b>i</b>t d&#8217;e&nbsp;f</p>g", "c it d’e f g"),
    ("<PRE>a</PRE><script>b <c</script><code>d <code>e</code> f</code> g <svg>h</svg>", "g"),
    ('<img src="a" alt="one two three"> <span translate="no">b</span> \\(c d\\) {{ e }}', "*one *two *three"),
    ("<a>one</a><a>two</a> <?php a b ?> <!-- a b", "*onetwo *a *b"),
]
LATEX = [
    ("a\n\\program\n  b = c\n\\stop\nd", "a *b *c d"),
    ("\\begin{thm}[One two]\nd $e$ f~\\ref{g} h\\label{i j}\n\\end{thm}", "One two d f h"),
    (
        "caf\\'e na\\\"{\\i}ve {\\\"u}ber Stra\\ss e hy\\-phen \\emph{i}t ``a''---b",
        "café naïve über Straße hyphen it a b",
    ),
    ("\\section{A}\\cite[b]{c d} \\href{e}{f} \\footnote{g} \\verb|h i| {\\tt j k}", "A f g"),
    ("\\[ a \\text{if $b$ holds} c \\] \\begin{align*} d \\end{align*} $\\text{const}$", "if holds *const"),
    ("\\foo{a} \\foo{one two} \\foo[b]{one two three} \\foo{c=d ee ff}", "*one *two one two three"),
    ("\\newcommand{\\a}[1]{one two three}\\def\\b#1{c d}\n\\begin{verbatim}\ne\n\\end{verbatim} f", "f"),
    (
        "a % This is a remark.\n% \\b{c} one two three\nim%\n  portant 5\\% d",
        "a This is a remark *one *two *three important d",
    ),
    ("\\begin{tabular}{ll} a & b \\\\ c \\end{tabular}\n\n$ d\n\ne", "a b c *d e"),
]
ASCIIDOC = [
    ("= A\n:b: c d\n\n[[e]]\n== F\n\n.G\n[source,h]\n----\ni\n----\n\nNOTE: j", "A F G j"),
    ("[source]\na b\n\n  c d\n\n....\ne\n....\n\n****\nf\n****\n\n[quote, g]\n____\nh\n____", "f h"),
    ("_a b_ **c**d `e` +f+ {g} <<h>> <<i,j>> kbd:[k] link:l[m] https://n.o[p]", "a b cd j m p"),
    ('a(((b, c))) ((d)) e.footnote:[f] "`g h`" [.i]#j#', "a b c d e f g h j"),
    ("include::a.adoc[]\nimage::b.png[One two]\nifdef::c[]\n\nD::\n\n  e", "One two D e"),
    ("== One two\n\n<<_one_two>>\n\nThree\n-----\n\na\n\n----\nb", "*One *two *Three a *b"),
    ("|===\n|a |b\nl|c\n|d\n|===", "a b d"),
]
PLAIN = [
    ("Title\n~~~~~\n\na\n\nOther\n~~~~~\n\nb", "*Title a *Other b"),
    ("Title\n`````\na\n\nOther\n`````\nb", "*Title a *Other b"),
    ("a\n\n~~~\n\nb\n\n~~~\n\nc", "a b c"),
    ("```\na\n\nThen we go on.\n\n```py\nb\n```\nc", "*a Then we go on c"),
    ("$ a b\n>>> c\nd = e\nimport f\n.. seealso::\ng", "*a *b *c *d *e *import *f *seealso g"),
    ("a [b c] \\d{e f g} {{ h }}\n\n[b c]: i", "a *b *c *e *f *g *b *c *i"),
    ("a\n\n    one two three\n\n    Это тоже проза\n", "a *one *two *three Это тоже проза"),
    ("`one' and `two' <b>i</b>t organi&shy;zation", "and it"),
    ("tox\n# a\nsympy\nDjango >= 4\n", "*tox a *sympy *Django"),
    ("-----BEGIN PGP SIGNATURE-----\n\nabc\n-----END PGP SIGNATURE-----\na b", "a b"),
    ("relaible\n", "relaible"),
]
EXAMPLES = [
    (syntax, *example)
    for syntax, examples in zip(SYNTAXES, (PLAIN, MARKDOWN, MDX, RST, HTML, LATEX, ASCIIDOC), strict=True)
    for example in examples
]


@pytest.mark.parametrize(("syntax", "text", "want"), EXAMPLES)
def test_prose_is_found_whatever_ends_the_lines(syntax, text, want):
    for variant in text, "\ufeff" + text, text.replace("\n", "\r\n"), text.replace("\n", "\r"):
        assert shown(variant, syntax) == want


@pytest.mark.parametrize("syntax", [*SYNTAXES, "c"])
def test_crlf_moves_the_marks_and_changes_none(syntax):
    def lines_and_columns(text):
        def place(at):
            return text.count("\n", 0, at), len(text[:at].rpartition("\n")[2])

        markup = parse(text, syntax)
        return [(place(start), place(end), *rest) for start, end, *rest in [*markup.marks, *markup.frozen]]

    for _, text, _ in EXAMPLES:
        text = text.replace("\r", "")
        assert lines_and_columns(text.replace("\n", "\r\n")) == lines_and_columns(text)


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_offsets_count_characters(syntax):
    text = "\ufeff😀 é \udce9 one\r\n\r\n물 two"
    assert [text[start:end] for start, end, _ in words_of(text, syntax)] == ["é", "one", "물", "two"]


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("markdown", "# a\nb"),
        ("rst", "A\n  b"),
        ("html", "<td>a<td>b"),
        ("latex", "a & b"),
        ("asciidoc", "= a\nb"),
    ],
)
def test_a_heading_or_cell_ends_its_prose(syntax, text):
    (first, _, _), (second, _, _) = words_of(text, syntax)
    assert any(
        first < start <= second and reading == BREAK for start, _, reading in parse(text, syntax).marks
    )


def assert_ordered(markup, size):
    for spans in markup.marks, markup.frozen:
        edges = [0, *(edge for span in spans for edge in span[:2]), size]
        assert edges == sorted(edges)


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_marks_are_in_order_and_inside_any_text(syntax):
    rng = random.Random(0)
    sources = [text for _, text, _ in EXAMPLES] + ["\r\n\r\ufeff😀\udce9\0\t"]
    own = [text for name, text, _ in EXAMPLES if name == syntax]
    for _ in range(1500):
        pieces = [rng.choice(rng.choice([own, own, sources])) for _ in range(rng.randrange(6))]
        text = "".join(piece[rng.randrange(len(piece)) :][: rng.randrange(30)] for piece in pieces)
        assert_ordered(parse(text, syntax), len(text))


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_unclosed_and_nested_markup_takes_no_quadratic_time(syntax):
    for unit in (
        "`a ",
        "[a](",
        "<a b='",
        "<!--",
        "<code>",
        "{{",
        "\\a{b c ",
        "$\\text{",
        "> ",
        "```a\n",
        "a::\n",
        " ",
    ):
        start = time.process_time()
        parse(unit * (60_000 // len(unit)), syntax)
        assert time.process_time() - start < 2, unit


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_small_blocks_keep_the_words_of_a_whole_text(syntax, line_end, monkeypatch):
    code = {"rst": "::\n\n" + "  x\n\n" * 90, "html": "<pre>" + "x\n\n" * 90 + "</pre>"}
    code["latex"] = "\\[" + "x\n\n" * 90 + "\\]"
    text = ("one two\n\n" * 20 + code.get(syntax, "```\n" + "x\n\n" * 90 + "```") + "\n\n") * 3
    text = text.replace("\n", line_end)
    monkeypatch.setattr(cutting, "BLOCK", 100)
    pieces = list(blocks([text], syntax))
    assert list(blocks(text, syntax)) == pieces
    assert "".join(block.text for block in pieces) == text
    for block in pieces:
        assert_ordered(block.markup, len(block.text))
    assert shown(text, syntax) == " ".join(["one two"] * 60)


def test_plain_text_streams_past_a_fence_that_never_closes():
    def endless():
        yield "```\n"
        while True:
            yield "We go on and on.\n\n" * 1000

    assert next(blocks(endless())).markup.marks == []


def test_a_text_too_long_to_parse_is_refused_before_it_is_all_read():
    with pytest.raises(simsearch.Error, match="32,000,000 characters at most"):
        next(blocks(iter(lambda: "a" * BLOCK, None), "markdown"))


@pytest.mark.parametrize("syntax", ["md", "", 3, ["rst"]])
def test_an_unknown_syntax_is_refused_with_the_choices(syntax):
    assert not is_bare("a", syntax)
    with pytest.raises(simsearch.Error, match="plain, markdown, mdx"):
        blocks(["a"], syntax)


def test_a_bare_text_has_no_markup():
    assert is_bare("Note: a few words, no more.", None) and is_bare("a", "plain")
    assert [block.markup for block in blocks(["Note: a few words, no more."])] == [Markup()]
    assert not any(is_bare(*call) for call in [("a `b`", None), ("a", "html"), (b"a", None)])


@pytest.mark.parametrize(
    ("syntax", "paths"),
    [
        (
            "plain",
            "a.txt README CHANGELOG.gz NEWS.Debian README.en robots-in-fiction.txt requirements-analysis.txt",
        ),
        ("plain", "README.fa"),
        ("markdown", "A.MD a.markdown.xz requirements-analysis.md requirements/a.md"),
        ("rst", "constraints.rst a.rst.txt"),
        ("html", "a.htm"),
        ("latex", "a.tex"),
        ("asciidoc", "a.asc a.adoc"),
    ],
)
def test_names_of_prose(syntax, paths):
    assert {(syntax_of(path), is_code(path)) for path in paths.split()} == {(syntax, False)}


def test_names_of_code_and_data():
    paths = (
        "a.py news.py README.rs a.json.gz Makefile CMakeLists.txt robots.txt constraints.txt requirements.txt"
    )
    paths += (
        " dev-requirements.txt requirements_test.txt requirements/base.txt requirements.in a.csv .gitignore"
    )
    assert {path: (syntax_of(path), is_code(path)) for path in paths.split()} == dict.fromkeys(
        paths.split(), (None, True)
    )


def test_names_that_say_nothing():
    paths = ["letter", "a.eml", "a.texi", "a.fountain", "newsletter.xyz", "-", ""]
    assert {(syntax_of(path), is_code(path)) for path in paths} == {(None, False)}
