"""Clusters as the dimensions of a space, in which any string has a place."""
