"""What coreference is used for. Each of the three uses reads resolved documents.

    quotes.py                who said what
    rewriting.py             text with names in place of its pronouns
      editing.py             which mentions are replaced
      replaceable.py         where a name can stand
      wording.py             which words go there
    entities.py              the named entities of a collection
      document_entities.py   those of one document
      joining.py             which of them are the same across documents

All three ask `naming.py` what to call an entity, and `certainty.py` how sure that is.
"""
