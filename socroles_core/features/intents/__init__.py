"""What a message does: ask, tell or thank."""
