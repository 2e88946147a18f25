"""What Padan knows about Indonesian beyond the front end in `padan.text`: lines, speech, names and pronouns."""
