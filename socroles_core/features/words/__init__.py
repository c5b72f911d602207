"""A text's own words, cut into tokens once for tone and intents alike."""
