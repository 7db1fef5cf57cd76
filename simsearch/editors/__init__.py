"""What editors talk to."""
