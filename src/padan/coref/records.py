"""A document as a JSONL record, and back. This is a stored format: see `docs/stored.md`.

    {"id": "a", "text": "Sari tiba. Ia duduk.", "clusters": [[[0, 4], [11, 13]]], "links": []}

A user's record may have any other fields, and they are passed through. Some of them may bear one
of Padan's names: a tweet has `links` and `mentions` of its own. Such a *foreign* field is told by
the shape of its value, and is kept as `input_links` or `input_mentions`.
"""

from collections.abc import Iterable
from numbers import Real
from typing import TYPE_CHECKING, Any

from padan.coref.annotations import Entity, Link, Speech
from padan.coref.spans import Span, checked_words, joined, spans_of_words
from padan.errors import InputError

if TYPE_CHECKING:
    from padan.coref.document import Document

Record = dict[str, Any]

_VERSION_FIELD = "padan_document_version"
_VERSION = 1

# Each of Padan's own links or entities has one of these keys.
_TELLING_KEYS = {"antecedent", "representative"}
_SPEECH_KEYS = {"span", "speaker", "speaker_mention", "confidence"}


def to_record(document: "Document") -> Record:
    """Padan's fields in their fixed order, and then the user's."""
    record: Record = {
        "id": document.id,
        "text": document.text,
        "clusters": [_as_lists(chain) for chain in document.clusters],
        "links": [_link_record(link) for link in document.links],
    }
    if document.entities:
        record["entities"] = [_entity_record(entity) for entity in document.entities]
    if document.speech:
        record["speech"] = _speech_records(document)
        # A foreign `speech` keeps its name until Padan needs that name itself.
        if "speech" in document.extra:
            record["input_speech"] = document.extra["speech"]
    if document.mentions is not None:
        record["mentions"] = _as_lists(document.mentions)
    if document.tokens is not None:
        record["tokens"] = [_as_lists(sentence) for sentence in document.tokens]
    record[_VERSION_FIELD] = _VERSION
    for name, value in document.extra.items():
        record.setdefault(name, value)
    return record


def _as_lists(spans: Iterable[Span]) -> list[list[int]]:
    return [list(span) for span in spans]


def _link_record(link: Link) -> Record:
    record: Record = {
        "mention": list(link.mention),
        "antecedent": list(link.antecedent),
        "sieve": link.sieve,
        "reason": link.reason,
    }
    if link.confidence is not None:
        record["confidence"] = link.confidence
    return record


def _entity_record(entity: Entity) -> Record:
    record: Record = {
        "representative": list(entity.representative),
        "type": entity.type,
    }
    if entity.members:
        record["members"] = _as_lists(entity.members)
    return record


def _speech_records(document: "Document") -> list[Record]:
    """`speaker` is worked out from the mention, so it stays right when chains are corrected."""
    chain_of: dict[Span | None, int] = {}
    for number, chain in enumerate(document.clusters):
        for span in chain:
            chain_of[span] = number
    records = []
    for speech in document.speech:
        mention = speech.speaker_mention
        record = {
            "span": list(speech.span),
            "speaker": chain_of.get(mention),
            "speaker_mention": mention and list(mention),
            "confidence": speech.confidence,
        }
        records.append(record)
    return records


def document_fields(record: Record) -> dict[str, Any]:
    """The arguments that make a `Document` of a record. The document checks the spans itself."""
    # Padan's fields are taken out one by one. What remains is the user's.
    remaining = {}
    for name, value in record.items():
        kept_as = f"input_{name}" if _is_foreign(name, value) else name
        remaining[kept_as] = value
    _check_version(remaining.pop(_VERSION_FIELD, _VERSION))

    text = remaining.pop("text", None)
    tokens = _token_spans(remaining.pop("tokens", None), text)
    link_records = remaining.pop("links", None) or []
    entity_records = remaining.pop("entities", None) or []
    try:
        links = [_link(each) for each in link_records]
        entities = [_entity(each) for each in entity_records]
    except (KeyError, TypeError):
        raise InputError(
            "each of `links` needs a mention, an antecedent, a sieve and a reason, and each of "
            "`entities` a representative and a type. Mend or rename the field."
        ) from None
    return {
        "text": text,
        "id": remaining.pop("id", ""),
        "clusters": remaining.pop("clusters", None) or [],
        "links": links,
        "entities": entities,
        "mentions": remaining.pop("mentions", None),
        "tokens": tokens,
        "speech": _take_speech(remaining),
        "extra": remaining,
    }


def _check_version(version: object) -> None:
    # A table's cell holds the version as text.
    if str(version) != str(_VERSION):
        raise InputError(
            f"its format version is {version}, and this Padan reads {_VERSION}. Upgrade Padan."
        )


def _is_list_of(value: Any, kind: Any) -> bool:
    """Whether it is a list whose first item is of this kind."""
    if not isinstance(value, list) or not value:
        return False
    return isinstance(value[0], kind)


def _is_foreign(name: str, value: Any) -> bool:
    """Whether a field has one of Padan's names, but holds something else."""
    if name in ("links", "entities"):
        is_own = _is_list_of(value, dict) and not _TELLING_KEYS.isdisjoint(value[0])
    elif name == "mentions":
        is_own = _is_list_of(value, list | tuple)
    elif name == "tokens":
        is_own = _is_list_of(value, list | tuple | str)
    else:
        return False
    is_empty = value is None or value == []
    return not is_own and not is_empty


def _token_spans(tokens: Any, text: str | None) -> Any:
    """`tokens` as spans. A record may also give them as sentences of words, or as words alone."""
    if _is_list_of(tokens, str):
        tokens = [tokens]
    if not _is_list_of(tokens, list):
        return tokens
    has_words = any(_is_list_of(sentence, str) for sentence in tokens)
    if not has_words:
        return tokens
    sentences = checked_words(tokens)
    if text is None:
        text = joined(sentences)
    return spans_of_words(sentences, text)


def _link(record: Record) -> Link:
    mention = tuple(record["mention"])
    antecedent = tuple(record["antecedent"])
    confidence = record.get("confidence")
    if not isinstance(confidence, Real | None):
        raise TypeError
    return Link(
        mention,
        antecedent,
        str(record["sieve"]),
        str(record["reason"]),
        None if confidence is None else float(confidence),
    )


def _entity(record: Record) -> Entity:
    representative = tuple(record["representative"])
    members = [tuple(span) for span in record.get("members", ())]
    return Entity(representative, str(record["type"]), tuple(members))


def _take_speech(fields: Record) -> list[Speech]:
    """Take `speech` out of the fields if it is Padan's own. Any other is left among them."""
    records: Any = fields.get("speech")
    if not _is_list_of(records, dict):
        return []
    if records[0].keys() != _SPEECH_KEYS:
        return []
    del fields["speech"]
    try:
        return [_speech(record) for record in records]
    except (KeyError, TypeError):
        raise InputError(
            "each of `speech` needs a span, a speaker_mention and a confidence. "
            "Mend or rename the field."
        ) from None


def _speech(record: Record) -> Speech:
    mention = record["speaker_mention"]
    speaker_mention = tuple(mention) if mention else None
    return Speech(tuple(record["span"]), speaker_mention, record["confidence"])
