"""All that Padan knows about Indonesian. Its words are in the data files of `wordlists`."""
