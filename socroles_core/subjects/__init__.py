"""What threads are about: subjects fitted on some and applied to all, their trends, and questions that come back."""
