"""Natural errors from a wiki's edit history, after Zesch (2012). Start at miner.py."""
