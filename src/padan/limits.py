"""Default limits. Each is well above real use, and its error names the setting that lifts it."""

# Bytes in one input file after decompression.
MAX_BYTES = 1_000_000_000

# Characters in one string of a corpus.
MAX_STRING_LENGTH = 100_000

# Characters in a word to inflect. No setting lifts it.
MAX_WORD_LENGTH = 200

# Characters in one document: about three times War and Peace.
MAX_DOCUMENT_LENGTH = 10_000_000

# Ratios with one count difference. Clustering them takes time and memory in the square of their
# number.
MAX_GROUP = 100_000

# How many of the largest clusters are worked with, where no number is given. That is about as many
# as the paper found useful.
DIMENSIONS = 5_000

# Clusters, grids or documents in an HTML report.
IN_A_PAGE = 100_000

# Bytes in one request to the server, and in one of its files after decompression.
MAX_REQUEST_BYTES = 100_000_000

# Jobs that wait or run in the server.
MAX_JOBS = 32

# Brackets that are open at once in SACR. No setting lifts it, since only a broken file comes near.
MAX_NESTING = 1_000
