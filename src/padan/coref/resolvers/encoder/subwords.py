"""Turning tokens into the encoder's subwords.

Padan cuts `bukunya` (her book) into the tokens `buku` and `nya`, so that the clitic can be a
mention. The encoder was trained on uncut text, where `nya` inside a word is another subword than
`nya` after a space. So each token is spelled alone, and a clitic gets its inside spelling.
"""

from functools import lru_cache

from tokenizers import Tokenizer

from padan.indonesian.tokens import Token

# In subwords. The middle of a longer token, such as an address, is not read.
_LONGEST_TOKEN = 8

# The spellings of so many tokens are kept, since most words of a text repeat.
_REMEMBERED = 16_384


class Subwords:
    """An encoder's vocabulary, from the content of its `tokenizer.json`.

    Attributes:
        opening: the id of the subword that starts a window.
        closing: the id of the subword that ends it.
    """

    def __init__(self, tokenizer_json: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # `</s>` in a user's text is text.
        empty_window = self._tokenizer.encode("").ids
        self.opening, *_, self.closing = empty_window
        self._spell = lru_cache(_REMEMBERED)(self._look_up)

    def of(self, token: Token, is_attached: bool) -> tuple[int, ...]:
        """The ids of the token's subwords, of which there is at least one.

        A clitic or a punctuation mark that follows no space is spelled as inside a word.
        """
        text = token.text
        is_inside = is_attached and (token.clitic or not text[0].isalnum())
        return self._spell(text, is_inside)

    def _look_up(self, text: str, is_inside: bool) -> tuple[int, ...]:
        if is_inside:
            lower = text.lower()
            # WordPiece marks the inside of a word, and SentencePiece its start.
            for spelling in (f"##{lower}", lower):
                found = self._tokenizer.token_to_id(spelling)
                if found is not None:
                    return (found,)

        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        if not ids:
            # The tokenizer drops some invisible characters, but each token needs a vector.
            return (self.closing,)
        if len(ids) > _LONGEST_TOKEN:
            start = ids[: _LONGEST_TOKEN - 1]
            return (*start, ids[-1])
        return tuple(ids)
