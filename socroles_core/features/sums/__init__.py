"""The relation `acts`, and what is summed from it by member, window and pair."""
