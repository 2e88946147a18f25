"""Opening annotated documents for correction.

A record from elsewhere may point into `clusters` by number, in `types`, `groups` and `speech`. Any
correction renumbers the chains, so these are first turned into entities and speech, which point at
mentions.
"""

from dataclasses import replace

from padan.coref.document import Document, Entity
from padan.coref.speech.finding import stated_speech


def for_correction(document: Document) -> Document:
    """The document with nothing in it that counts its chains."""
    extra = dict(document.extra)
    speech = document.speech
    if not speech and "speech" in extra:
        speech = stated_speech(document) or []
        foreign = extra.pop("speech")
        if foreign and not speech:
            extra["input_speech"] = foreign

    entities = document.entities or _stated_entities(document)
    if entities and not document.entities:
        del extra["types"]
        extra.pop("groups", None)
        # Training takes a document with `types` to have every mention marked.
        extra.setdefault("complete", True)
    return replace(document, entities=entities, speech=speech, extra=extra)


def _stated_entities(document: Document) -> list[Entity]:
    """Those of `types` and `groups`. There are none if these fields are of another kind."""
    chains = document.clusters
    types = document.extra.get("types")
    if not isinstance(types, list) or not all(isinstance(name, str) for name in types):
        return []
    try:
        members = {
            group["cluster"]: tuple(chains[member][0] for member in group["members"])
            for group in document.extra.get("groups", ())
        }
        numbered = enumerate(zip(chains, types, strict=True))
        return [Entity(chain[0], name, members.get(at, ())) for at, (chain, name) in numbered]
    except (LookupError, TypeError, ValueError):
        return []
