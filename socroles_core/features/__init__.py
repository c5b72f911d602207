"""All per-message work: words, tone, intents, conversations, and the sums over them."""
