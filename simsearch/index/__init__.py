"""The index: its vocabulary, how it is built, and the engine that joins it to the core."""
