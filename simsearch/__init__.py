"""Spelling suggestions by letters and by sound, and checkers built on them."""

import pkgutil

# In a checkout this folder shadows the installed package, which holds the compiled modules and the data.
__path__ = pkgutil.extend_path(__path__, __name__)

from simsearch.errors import Error

__all__ = ["Error"]
