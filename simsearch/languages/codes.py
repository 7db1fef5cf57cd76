"""Language codes: how they are written, and where each one's words are kept."""

import os
import re

from simsearch.files.resources import shipped, user_folder

# ISO 639-1, and the longer codes under which Hunspell dictionaries are commonly packaged.
_STANDARD = """
    aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv
    dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie
    ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv
    mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm
    rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts
    tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu ast ckb csb dsb fil fur gug hsb kmr nds
"""
STANDARD = frozenset(_STANDARD.split())

_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([A-Za-z]{2}|\d{3}))?")


def is_well_formed(name: str) -> bool:
    return bool(_CODE.fullmatch(name))


def normal(name: str) -> str:
    """en_gb is en-GB. What is no code stays as it is."""
    match = _CODE.fullmatch(name)
    return f"{match[1]}-{match[2].upper()}" if match and match[2] else name


def base(name: str) -> str:
    """The code without its region."""
    match = _CODE.fullmatch(name)
    return match[1] if match else name


def is_shipped(code: str) -> bool:
    return os.path.exists(shipped(f"{code}.words.xz")) or os.path.exists(others_path(code))


def others_path(code: str) -> str:
    """A shipped region's words are its language's, less those in this file: other regions' spellings."""
    return shipped(f"{code}.others.xz")


def installed_path(code: str) -> str:
    return os.path.join(user_folder("data"), f"{code}.simsearch")
