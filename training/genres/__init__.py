"""The model-labelled corpora of many genres, from which the neural resolver learns."""
