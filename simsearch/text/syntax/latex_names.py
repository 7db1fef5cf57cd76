"""What the commands and environments of LaTeX and its common packages hold."""

import re

ACCENTS = dict(
    zip(
        "'`^\"~=.cHkruvdb",
        "\u0301\u0300\u0302\u0308\u0303\u0304\u0307\u0327\u030b\u0328\u030a\u0306\u030c\u0323\u0331",
        strict=True,
    )
)
LETTERS = {
    **dict(
        zip(["ss", "ae", "AE", "oe", "OE", "aa", "AA", "o", "O", "l", "L", "i"], "ßæÆœŒåÅøØłŁı", strict=True)
    ),
    **dict.fromkeys(["dots", "ldots", "textellipsis"], "…"),
}
TYPEWRITER = ("\\tt ", "\\tt\\", "\\tt\n", "\\ttfamily")

_KINDS = {
    "letter": " ".join(LETTERS),
    # No argument, and nothing printed.
    "switch": "em it bf sc sl rm sf itshape bfseries scshape upshape normalfont tiny scriptsize footnotesize "
    "small normalsize large Large LARGE huge Huge noindent indent centering raggedright raggedleft protect "
    "relax quad qquad xspace hfill vfill smallskip medskip bigskip linebreak newline nobreak",
    # The argument goes on with the sentence. Of TWO_ARGUMENTS, the first is not prose.
    "style": "emph textbf textit textsc textsl textup textrm textmd textnormal text underline uline mbox "
    "enquote alert hl href hyperref hyperlink hypertarget textcolor colorbox",
    # The argument is prose by itself.
    "block": "part chapter section subsection subsubsection paragraph subparagraph title subtitle caption "
    "subcaption footnote footnotetext marginpar thanks frametitle framesubtitle item todo par",
    # One argument, printed as something that is not prose.
    "reference": "url nolinkurl path texttt ensuremath input include subfile includegraphics "
    "lstinputlisting verbatiminput gls Gls glspl Glspl ac acs acl acp si num bibitem code cmd kbd file",
    # One argument, not printed here.
    "silent": "label index glossary vspace hspace color nocite",
    # Any number of arguments, none of them prose.
    "setting": "documentclass usepackage RequirePackage newcommand renewcommand providecommand def gdef edef "
    "xdef let newenvironment renewenvironment newtheorem DeclareMathOperator DeclareRobustCommand "
    "NewDocumentCommand NewDocumentEnvironment setlength addtolength setcounter addtocounter definecolor "
    "hypersetup lstset tikzset geometry pagestyle thispagestyle bibliography bibliographystyle "
    "addbibresource graphicspath usetikzlibrary inputminted author setmainfont setsansfont setmonofont "
    "lstdefinestyle lstdefinelanguage lstnewenvironment pgfplotsset captionsetup directlua",
    "verbatim": "verb Verb lstinline mint mintinline",
    "environment": "begin end",
}
COMMANDS = {name: kind for kind, names in _KINDS.items() for name in names.split()}
TWO_ARGUMENTS = {"href", "hyperref", "hyperlink", "hypertarget", "textcolor", "colorbox"}

# Environments of prose, and how many arguments in braces come first.
LAYOUTS = {"tabular": 1, "longtable": 1, "tabularx": 2, "tabulary": 2, "minipage": 1, "wrapfigure": 2}

is_reference = re.compile(r"(?i:.*ref|.*cite.*)").fullmatch
is_maths = re.compile(
    r".*(?:equation|math|matrix|eqn).*|(?:x*|fl)align(?:at|ed)?|gather(?:ed)?|multline|split|[dr]?cases|array"
    r"|prooftree|tikzcd|xy|CD"
).fullmatch
is_verbatim = re.compile(
    r"(?i:.*(?:verbatim|listing|minted|code|picture|algorithmic).*)|alltt|comment|filecontents|asy|axis"
    r"|python|console|shell|Sinput|Soutput|Highlighting"
).fullmatch
