"""Turning tokens into the encoder's subwords."""

from functools import lru_cache

from tokenizers import Tokenizer

from padan.indonesian.tokens import Token

_MOST_FOR_A_TOKEN = 8
"""The middle of a longer token, such as an address, is not read."""
_REMEMBERED = 1 << 14


class Subwords:
    def __init__(self, tokenizer_json: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # `</s>` in a user's text is text.
        self.opening, *_, self.closing = self._tokenizer.encode("").ids
        self._spell = lru_cache(_REMEMBERED)(self._look_up)

    def of(self, token: Token, is_attached: bool) -> tuple[int, ...]:
        """At least one. A clitic or a mark that follows no space gets the subword that it has inside a word."""
        return self._spell(
            token.text, is_attached and (token.clitic or not token.text[0].isalnum())
        )

    def _look_up(self, text: str, is_inside: bool) -> tuple[int, ...]:
        if is_inside:
            # WordPiece marks the inside of a word, and SentencePiece its start.
            for spelling in (f"##{text.lower()}", text.lower()):
                if (found := self._tokenizer.token_to_id(spelling)) is not None:
                    return (found,)
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids or [self.closing]
        return tuple(
            ids if len(ids) <= _MOST_FOR_A_TOKEN else [*ids[: _MOST_FOR_A_TOKEN - 1], ids[-1]]
        )
