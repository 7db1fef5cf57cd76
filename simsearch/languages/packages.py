"""What other projects call each language: Hunspell's files, Debian's packages, wordfreq and editors."""

import re

from simsearch.languages import codes

# The dictionary that a bare code means, where several regions have one and it is not named like fr_FR.
_USUAL = {"pt": "pt_BR", "sv": "sv_SE", "no": "nb_NO", "ca": "ca_ES", "ko": "ko_KR", "sr": "sr_RS"}
_DEBIAN = {
    **{code: f"myspell-{code}" for code in ("eo", "et", "fa", "fo", "ga", "gv", "hy", "sq", "tl")},
    **{code: f"hunspell-{code.lower()}" for code in ("de-AT", "de-CH", "en-AU", "en-CA", "en-ZA", "pt-PT")},
    "de": "hunspell-de-de",
    "nb": "hunspell-no",
    "nn": "hunspell-no",
    "pt": "hunspell-pt-br",
}
_WORDFREQ = {"no": "nb", "hr": "sh", "bs": "sh", "tl": "fil"}
_IN_EDITORS = {
    "en": "default|english|american|british|canadian",
    "de": "deutsch8?|n?german8?",
    "ko": "korean",
    "fr": "francais|french",
    "es": "castellano8?|spanish",
    "ru": "russianw?",
    "it": "italiano?",
    "pt": "brasileiro|portugues",
    "nl": "nederlands8?|dutch",
}


def dictionary_names(code: str) -> list[str]:
    """Those of its Hunspell files, without the suffix, the best first."""
    if code != codes.base(code):
        return [code.replace("-", "_"), code]
    return [_USUAL.get(code, f"{code}_{code.upper()}"), code]


def is_usual_region(code: str) -> bool:
    """Whether the bare code means this region, as fr means fr-FR."""
    return dictionary_names(code)[0] == dictionary_names(codes.base(code))[0]


def debian_package(code: str) -> str:
    base = codes.base(code)
    return _DEBIAN.get(code) or _DEBIAN.get(base) or f"hunspell-{base}"


def wordfreq_name(code: str) -> str:
    return _WORDFREQ.get(codes.base(code), codes.base(code))


def code_in_editors(name: str) -> str | None:
    """The code that an editor means by a dictionary's name, such as deutsch8, fr_FR.UTF-8 or en_GB-ise."""
    if match := re.fullmatch(
        r"([a-z]{2,3}(?:[-_][A-Za-z]{2}(?![^-_.]))?)(?:[-_][-\w]+)?(?:\.(?i:utf-?8))?", name
    ):
        return match[1]
    return next((code for code, names in _IN_EDITORS.items() if re.fullmatch(names, name)), None)
