"""The ranker: a resolver made of rules and boosted trees.

It reads a text, finds the mentions, and then runs its passes. A pass is either a rule, or it is
learned: it lists the chains that a mention might join, and a forest of trees ranks them.

Reading the text

    words                what the document says about each token
    nouns                what a noun denotes: a person, a place, a time
    spans                the stretches of raw text that could be mentions
    detection            choosing the mentions among them
    detection_rules      the spans that are always taken, or never
    profiles             what can be told about one mention, with the help of:
        roles            its grammatical role
        name_words       the name that it gives
        entity_types     the evidence for its type
    conjuncts            coordinated people: `Sari dan Budi`
    discourse            all of the above for one text; a pass reads this
    referents            the chains so far, each with a summary; a pass reads these too

Linking

    passes/              the passes, and in its `__init__.py` their order
    agreement            what a pronoun cannot refer to
    pronoun_scene        the chains that are in play around a pronoun
    name_matching        whether two names can be one person's
    quotations           who speaks a quotation, and to whom
    choice               the question that a learned pass puts to a model
    reasons              a learned link's evidence, in words

What the trees see

    span_features        of a span that could be a mention
    chain_features       of one mention or one chain, for every learned pass
    apposition_features, phrase_features, pronoun_features
                         of a mention together with one candidate

The model, and training it

    model                a trained ranker, and its file
    forest               boosted trees over named features
    training             from annotated documents to a ranker
    training_examples    answers the passes' questions from the annotation
    alignment            finds each mention's annotated chain
    boosting             fits one forest

To add a pass, write a function in a new file of `passes/`, and add a line to the table in
`passes/__init__.py`, which shows an example.

Throughout, `own` is the mention that is being resolved, and `other` is a candidate for its
antecedent. A stored ranker picks its features by name, so a feature may be added, but not removed
or given another meaning. That includes the word lists in `padan.indonesian` that features read.
"""
