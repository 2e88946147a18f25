"""Reading files of any language: paths to text, and text to records or to the strings of a corpus."""
