"""Default limits. Each is well above real use, and the error names the option that lifts it."""

MAX_BYTES = 1_000_000_000
"""Bytes in one input file after decompression."""

MAX_STRING_LENGTH = 100_000
"""Characters in one string of a corpus."""

MAX_DOCUMENT_LENGTH = 10_000_000
"""Characters in one document: about three times War and Peace."""

MAX_GROUP = 100_000
"""Ratios with one count difference. Clustering them takes time and memory in the square of their number."""

DIMENSIONS = 5_000
"""The largest clusters that are worked with, where no number is given: about as many as the paper found useful."""

IN_A_PAGE = 100_000
"""Clusters, grids or documents in an HTML report."""

MAX_REQUEST_BYTES = 100_000_000
"""Bytes in one request to the server, and in one of its files after decompression."""

MAX_JOBS = 32
"""Jobs that wait or run in the server."""

MAX_NESTING = 1_000
"""Brackets open at once in SACR. No option lifts it: only a broken file comes near."""
