"""Solving `A : B :: C : x`, as in `buku : bukunya :: teh : x` (book : the book :: tea : x).

`api.py` has the public function. `equation.py` asks each source of candidates in turn, and checks
them against the definition. The sources are `reduplication.py`, `pieces.py` with `piece_costs.py`,
`long_strings.py` and `exhaustive.py`. None of them knows a language.
"""
