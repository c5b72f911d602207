"""A Discourse forum, through its API."""
