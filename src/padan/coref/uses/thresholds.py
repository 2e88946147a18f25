"""The thresholds of the three uses. It imports little, so that the commands can show them."""

# Each was chosen on the tuning split. A wrong edit does the most harm, so it must be the surest.
SURE_SPEAKER = 0.6
SURE_EDIT = 0.93
SURE_ENTITY = 0.6
