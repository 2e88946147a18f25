"""Commands that train the shipped models.

Run them from the root of the checkout with `python -m`.
"""
