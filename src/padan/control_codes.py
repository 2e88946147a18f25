"""Making a user's text safe to print. A terminal would obey the control characters in it."""

# Unicode has a picture for each ASCII control character, in the same order: ␀, ␁, ␂ and so on.
_FIRST_CONTROL_PICTURE = ord("␀")
_REPLACEMENT = ord("\ufffd")
_ASCII_CONTROLS = range(0x20)
_OTHER_CONTROLS = range(0x7F, 0xA0)
_SURROGATES = range(0xD800, 0xE000)
_NONCHARACTERS = (0xFFFE, 0xFFFF)
_TABS_AND_LINE_ENDS = "\t\n\r\f\x85\u2028\u2029"

# Each is replaced by exactly one character, so that offsets into the text still hold.
_VISIBLE = {
    **{point: _FIRST_CONTROL_PICTURE + point for point in _ASCII_CONTROLS},
    **dict.fromkeys([*_OTHER_CONTROLS, *_SURROGATES, *_NONCHARACTERS], _REPLACEMENT),
    **dict.fromkeys(map(ord, _TABS_AND_LINE_ENDS), ord(" ")),
}


def printable(text: str) -> str:
    """The text on one line. The escape that opens a colour code becomes `␛`."""
    return text.translate(_VISIBLE)
