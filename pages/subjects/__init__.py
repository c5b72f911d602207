"""The Subjects page."""
