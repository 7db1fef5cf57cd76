"""The German words, read from a package on the user's machine: they are GPL, so they do not ship."""

import os

from simsearch.errors import NotInstalledError
from simsearch.files import textfiles

LIST = "/usr/share/dict/ngerman"


def read() -> list[str]:
    """The igerman98 list, as Debian's wngerman installs it."""
    if not os.path.exists(LIST):
        raise NotInstalledError(
            f"German needs the word list {LIST}. On Debian or Ubuntu, run apt-get install wngerman. "
            "Elsewhere, take any German word list or Hunspell dictionary, such as LibreOffice's, and use "
            'simsearch.build("de_DE.dic", language="de").'
        )
    return textfiles.read_text(LIST).split()
