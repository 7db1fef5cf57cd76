"""The shipped word lists and models. SOURCES.md gives the source and licence of each."""
