"""The encoding in which Aspell keeps a language's personal word list, where the list names none."""

ASPELL = {"en": "ISO-8859-1", "de": "ISO-8859-1"}  # any other is read as UTF-8
