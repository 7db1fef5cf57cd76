"""Every error that simsearch raises."""


class Error(Exception):
    """The base of all simsearch errors."""


class InputError(Error, ValueError):
    """An argument that cannot be used, such as a bad k or an overlong word."""


class InputTypeError(InputError, TypeError):
    """An argument of the wrong type."""


class FileError(Error):
    """A file that cannot be read or written. The message names the file and the cause."""


class NotInstalledError(Error):
    """An optional package or language is missing. The message says what to install."""
