"""Measures of a response against a key."""
