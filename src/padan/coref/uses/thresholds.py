"""How sure each use must be of an answer, by default.

This file imports nothing, so that the commands can show the values and still start quickly.
"""

# Each was chosen on the tuning split. A wrong edit does the most harm, so it must be the surest.
SURE_SPEAKER = 0.6
SURE_EDIT = 0.93
SURE_ENTITY = 0.6
