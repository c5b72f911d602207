"""Who answers whom, and the conversations in chat."""
