"""Generated misspellings, one module a language, for fitting the shipped rankers."""
