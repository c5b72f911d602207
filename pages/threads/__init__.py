"""The Threads page."""
