"""The explorer and the HTTP API under it."""
