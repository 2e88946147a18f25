"""Indonesian coreference: which words of a text refer to the same thing.

    text -> tokens and tags -> mentions -> passes that propose links -> chains

Begin with `resolver.py`, which takes those steps.

    document.py         a text with its chains; its parts are in `spans.py` and `annotations.py`
    mentions.py         a mention with its head and kind, and the passage that holds them all
    chains.py           running passes, and merging chains
    pass_selection.py   from a user's `"1-3"` to a list of passes
    models.py           loading a model by its name or path
    training.py         fitting a model to a user's corpus
    reading.py          files to documents, and `writing.py` back; `records.py` is the JSONL record
    opening.py          preparing an annotated document for the explorer's editor
    resolvers/          the four resolvers and their interface; it says where to add a pass
    formats/            the annotated file formats; `table.py` says how to add one
    evaluation/         scoring a response against a key
    speech/             direct speech and its speakers
    uses/               quotes, rewriting and entities
"""
