"""The exact search: from a corpus to its analogies and clusters."""
