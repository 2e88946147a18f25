"""The field's file formats for coreference: CoNLL-2012, CorefUD's CoNLL-U and SACR."""
