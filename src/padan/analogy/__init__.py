"""Formal analogies: definition, search and clustering."""
