"""The four resolvers. Each finds the mentions of a text, and supplies the passes that link them.

    sieve/      `sieve`: the six passes of Artari et al. (2021), all of them rules
    ranker/     `ranker`: rules, and boosted trees that rank the candidates
    encoder/    `compact` and `neural`: a neural network scores the mentions and the links
    blended/    neural model files of version 1: a network's opinion, added to the ranker's

All four offer the two methods of `Model` in `interface.py`, and `padan.resolve` uses nothing else
of them. `model_files.py` tells which of them a file is for, and `coref/models.py` loads it.
`hardware.py` and `training_checkpoint.py` serve the two that are trained with PyTorch.

Adding a pass
-------------

A pass is a function that reads the passage and the chains so far, and yields each link that it
wants as `(mention, antecedent, reason)`. It changes nothing itself. To try one, hand it to
`resolve`, alone or in a list with a model's own passes:

    >>> import padan
    >>> def main_character(passage, chains):
    ...     for mention in passage.mentions:
    ...         if mention.kind == "pronoun" and not chains.is_resolved(mention):
    ...             yield mention, passage.mentions[0], "the text is about its first mention"
    >>> text = "Sari menemui Budi. Ia tersenyum."  # Sari met Budi. She smiled.
    >>> padan.resolve(text, model="sieve", passes=["exact_match", main_character]).chains()
    [['Sari', 'Ia']]

To make it a part of a resolver, write it in a file of that resolver's folder, and list it:

    sieve      in `PAPER_SIEVES`, in `sieve/__init__.py`. But this resolver is the reference, and
               takes no rule that the paper lacks.
    ranker     in `ranker_passes`, in `ranker/passes/__init__.py`.
    encoder    in `PASSES`, in `encoder/linking.py`. There the network has chosen the chains, and a
               pass is a kind of link among them, so that file must also say which links it takes.
    blended    nowhere: it runs the ranker's passes.

Users pick passes by their names and numbers, so a new one goes last.
"""
