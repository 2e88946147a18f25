"""Formal analogies, such as `buku : bukunya :: teh : tehnya` (book : the book :: tea : the tea).

Start with `definition.py`, which says what an analogy is, and `api.py`, which finds them all.

    search/       from a corpus to its analogies and clusters
    oppositions/  what a cluster shows: its pattern, label and kind
    solver/       the solutions of `A : B :: C : x`
    space/        clusters as the dimensions of a feature space
    morphology/   grids, paradigms and inflection
    sources/      choosing clusters from files
    compiling/    turning the kernels of `jit.py` into machine code
"""
