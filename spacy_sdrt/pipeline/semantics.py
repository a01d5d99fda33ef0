"""The `sdrt_semantics` pipe."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..extensions import store
from ..layers.encoders import Encoded, Encoder, trunk_of
from ..layers.network import Network
from ..semantics.construction import Construction
from ..semantics.mentions import chosen
from ..semantics.parsing import SentenceParser
from ..semantics.resolution import Resolver
from .base import NetworkPipe


class Semantics(NetworkPipe):
    """Parses each sentence, labels its roles, resolves pronouns and builds the DRS.

    It reads another pipe's parse where there is one, and writes to no token. `readings` is the most
    parses of a sentence that are weighed. The other options are those of `Resolver`.
    """

    def __init__(
        self, nlp: Language, model: Encoder, name: str, *, readings: int, **options: Any
    ) -> None:
        super().__init__(nlp, model, name)
        if readings < 1:
            raise ValueError(f"The readings of {name} is {readings}. Give 1 or more.")
        self.readings = readings
        self.resolver = Resolver(self.networks, self.trunk, **options)
        self.cfg = self.resolver.cfg

    def trunk(self) -> Network:
        trunk = trunk_of(self.model.get_ref("encoder"))
        assert trunk is not None
        return trunk

    def predict(self, docs: Iterable[Doc]) -> list[tuple[Encoded, Construction]]:
        docs = list(docs)
        pairs = zip(docs, self.encode(docs), strict=True)
        return [(encoded, self.analyse(doc, encoded)) for doc, encoded in pairs]

    def analyse(self, doc: Doc, encoded: Encoded) -> Construction:
        """Everything but the pronouns' antecedents."""
        segments = doc._.segments
        if segments is None or (len(encoded.pieces) and not segments):
            raise ValueError(
                f"{self.name} needs discourse segments, and this Doc has none. Add the pipe with "
                f'nlp.add_pipe("sdrt_segmenter", before="{self.name}").'
            )
        parser = SentenceParser(self.networks, self.trunk(), self.readings)
        return Construction(doc, segments, parser(doc, encoded))

    def set_annotations(
        self, docs: Iterable[Doc], predictions: Sequence[tuple[Encoded, Construction]]
    ) -> None:
        for doc, (encoded, built) in zip(docs, predictions, strict=True):
            mentions, anaphors = built.mentions, built.anaphors
            store(doc, "mentions", list(map(tuple, mentions)))
            store(doc, "readings", built.readings)
            store(doc, "predicates", built.predicates)
            scores, options = self.resolver(doc, encoded, mentions, anaphors)
            rows = zip(anaphors, scores, strict=True)
            store(doc, "anaphors", [[*anaphor, row] for anaphor, row in rows])
            found = {a.pronoun: chosen(own) for a, own in zip(anaphors, options, strict=True)}
            store(doc, "antecedents", built.extents(found))
            declarations, conditions, names = built.finish(found)
            drs = {
                "referents": list(map(tuple, declarations)),
                "conditions": list(map(tuple, conditions)),
            }
            store(doc, "drs", drs | {"mentions": names, "segments": len(doc._.segments)})

    def update(
        self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **_: Any
    ) -> dict[str, float]:
        """`spacy train` leaves this pipe as it is. The `semantics` workflow trains it."""
        return {} if losses is None else losses
