"""Where a language's Hunspell dictionary is on this machine."""

import glob
import os

from simsearch.errors import NotInstalledError
from simsearch.languages import packages

FOLDERS = (
    "~/.local/share/hunspell",
    "/usr/local/share/hunspell",
    "/usr/share/hunspell",
    "/usr/share/myspell",
    "/usr/share/myspell/dicts",
    "~/Library/Spelling",
    "/Library/Spelling",
    "/opt/homebrew/share/hunspell",
)


def find(code: str) -> str:
    """The path of its .dic file. As in Hunspell, the folders of DICPATH come first."""
    folders = filter(None, [*os.environ.get("DICPATH", "").split(os.pathsep), *FOLDERS])
    for folder in map(os.path.expanduser, folders):
        for name in [*packages.dictionary_names(code), f"{code}[-_]*"]:
            for path in sorted(glob.glob(os.path.join(glob.escape(folder), f"{name}.dic"))):
                if os.path.isfile(path) and os.path.isfile(path.removesuffix(".dic") + ".aff"):
                    return path
    raise NotInstalledError(
        f"there is no Hunspell dictionary for {code!r} here. On Debian or Ubuntu, run apt-get install "
        f"{packages.debian_package(code)}. Elsewhere, take LibreOffice's, and run "
        f"simsearch install {code} --dictionary PATH.dic"
    )
