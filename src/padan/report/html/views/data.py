"""What the data of every view has in common."""

from collections.abc import Sized
from typing import Any

# What a script draws. It must be plain JSON. Its `view` is a name in the table of views, and its
# `notes` are sentences that say what the page leaves out.
View = dict[str, Any]


def left_out(shown: Sized, everything: Sized, noun: str) -> list[str]:
    """The notes of a view that holds only the first of its results."""
    if len(shown) < len(everything):
        return [f"This page holds the first {len(shown):,} of {len(everything):,} {noun}."]
    return []
