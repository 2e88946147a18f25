"""What the server and a job's process tell each other.

The server gives each job a folder:

    options.json   the request's fields, the names of those that it `asked` for itself, whether its
                   input `is_pasted`, and the server's own settings
    files/         the uploads; for scoring, `key/` and `response/`
    results/       empty, for the job to fill

The process answers with one JSON object a line on its standard output. The last has `results` or
`error`. If neither comes, the process was killed or has crashed.

    {"read": ["12 strings from a.txt"]}
    {"progress": 0.5}
    {"notes": ["a.txt: read as cp1252. …"]}
    {"progress": 1, "results": ["clusters.jsonl", "clusters.tsv", "clusters.html", "view.json"]}
    {"error": "a.pdf: this is not text …"}
"""

import json
import sys
from typing import Any

OPTIONS_FILE = "options.json"
RESULTS_FOLDER = "results"

# The content of `options.json`.
Options = dict[str, Any]


def tell_server(**event: object) -> None:
    """Send one line. If the server is gone this fails, which ends the job."""
    sys.stdout.write(json.dumps(event) + "\n")
    sys.stdout.flush()


def tell_progress(share_done: float) -> None:
    tell_server(progress=share_done)
