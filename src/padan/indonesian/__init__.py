"""All that Padan knows about Indonesian. Its words are in the data files of `wordlists`.

The front end turns text into sentences of tagged tokens. These files are its steps, in order:

    frontend.py         runs the steps; start here
    tokens.py           text to words and punctuation, with their offsets
    sentences.py        tokens to sentences
    clitics.py          `bukunya` (her book) to `buku` and `nya`
    tagger_features.py  what the taggers of parts of speech and of names see of a sentence

These files find things in tagged tokens:

    phrases.py          noun phrases and their heads
    pronouns.py         personal pronouns, with their person and number
    proper_nouns.py     the words that are parts of names, by the evidence of a whole document
    names.py            the name in a mention, without its office and titles
    name_words.py       what a single word can be in a name: an office, an honorific, a stray word
    fine_tokens.py      further cuts in tokens, for the encoder resolvers

These files read the layout of a text:

    lines.py            where lines start, and what stands in quotation marks on a line
    quotations.py       the stretches between quotation marks, for finding speech
    turns.py            the turns of a transcript or a chat

These files hold the vocabulary:

    wordlists/          sets of words, one data file for each
    function_words.py   names for single grammatical words, such as `yang`
    pronoun_classes.py  the pronouns by meaning, with their spellings in chat
    tags.py             the labels that the two taggers give
    lexicon.py          the trained dictionary: word classes, usual capitals, kinds of noun
"""
