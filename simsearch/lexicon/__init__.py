"""Word lists, the index built from them, and its file."""
