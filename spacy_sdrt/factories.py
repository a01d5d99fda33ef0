"""The entry points. Every `spacy.blank` imports this file, so the rest is imported on first use."""

from collections.abc import Callable

from spacy import registry
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from .extensions import register_extensions

register_extensions()

READINGS = 4
_TRUNK = {"@architectures": "spacy_sdrt.Trunk.v1"}
_SEGMENTS = ["doc._.segments", "doc._.relations", "doc.spans"]


@Language.factory(
    "sdrt_segmenter",
    assigns=_SEGMENTS,
    default_config={
        "model": {"@architectures": "spacy_sdrt.Segmenter.v1", "encoder": _TRUNK},
        "k": 8,
    },
    default_score_weights={"sdrt_boundary_f": 0.5, "sdrt_link_f": 0.25, "sdrt_relation_f": 0.25},
)
def make_segmenter(nlp: Language, name: str, model: Model, k: int) -> Callable[[Doc], Doc]:
    from .pipeline.segmenter import Segmenter

    return Segmenter(nlp, model, name, k=k)


@Language.factory(
    "toxicity_ranker",
    assigns=[
        *_SEGMENTS,
        "doc._.toxicity",
        "doc._.agreement",
        "doc._.attention",
        "span._.toxicity",
        "span._.stance",
    ],
    default_config={
        "model": {"@architectures": "spacy_sdrt.Judge.v1", "encoder": _TRUNK},
        "threshold": 0.5,
        "scorer": None,
    },
    default_score_weights={
        "toxicity_fit": 1.0,
        "toxicity_auc": 0.0,
        "toxicity_auc_per_label": None,
    },
)
def make_ranker(
    nlp: Language, name: str, model: Model, threshold: float, scorer: str | None
) -> Callable[[Doc], Doc]:
    from .pipeline.ranker import ToxicityRanker

    return ToxicityRanker(nlp, model, name, threshold=threshold, scorer=scorer)


@Language.factory(
    "bias_auditor",
    requires=["doc._.toxicity"],
    assigns=["doc._.bias"],
    default_config={"terms": None, "swaps_per_group": None, "max_swaps": 12},
)
def make_auditor(
    nlp: Language, name: str, terms: str | dict | None, swaps_per_group: int | None, max_swaps: int
) -> Callable[[Doc], Doc]:
    from .pipeline.auditor import BiasAuditor

    return BiasAuditor(nlp, name, terms=terms, swaps_per_group=swaps_per_group, max_swaps=max_swaps)


@Language.factory(
    "sdrt_semantics",
    requires=["doc._.segments", "doc._.relations"],
    assigns=[
        "doc._.drs",
        "doc._.predicates",
        "doc._.readings",
        "doc._.mentions",
        "doc._.antecedents",
        "doc._.clarifications",
    ],
    default_config={
        "model": {"@architectures": "spacy_sdrt.Semantics.v1"},
        "readings": READINGS,
        "ask_above": 0.25,
        "senses": None,
    },
)
def make_semantics(
    nlp: Language,
    name: str,
    model: Model,
    readings: int,
    ask_above: float,
    senses: str | dict | None,
) -> Callable[[Doc], Doc]:
    from .pipeline.semantics import Semantics

    return Semantics(nlp, model, name, readings=readings, ask_above=ask_above, senses=senses)


def make_attention(
    width: int = 384, heads: int = 1, mode: str = "discourse", discourse_bias: bool = False
) -> Model:
    from .layers.thinc_attention import build_attention

    return build_attention(width, heads, mode, discourse_bias)


@registry.architectures("spacy_sdrt.TransformerModel.v1")
def make_transformer_model(
    name: str,
    get_spans: Callable,
    sdrt: dict | None = None,
    tokenizer_config: dict | None = None,
    transformer_config: dict | None = None,
    mixed_precision: bool = False,
    grad_scaler_config: dict | None = None,
) -> Model:
    """spacy-transformers' model with SDRT attention. `sdrt` has the settings of `to_sdrt`."""
    from .hf.spacy_model import build_transformer

    return build_transformer(
        name,
        get_spans,
        sdrt or {},
        tokenizer_config=tokenizer_config or {},
        transformer_config=transformer_config or {},
        mixed_precision=mixed_precision,
        grad_scaler_config=grad_scaler_config or {},
    )


@registry.architectures("spacy_sdrt.Trunk.v1")
def make_trunk(shipped: bool = True) -> Model:
    """A trunk that is not `shipped` comes with the saved pipeline, in any language."""
    from .layers.encoders import build_trunk_encoder

    return build_trunk_encoder(shipped=shipped)


@registry.architectures("spacy_sdrt.TokenEncoder.v1")
def make_token_encoder(tok2vec: Model) -> Model:
    from .layers.encoders import build_token_encoder

    return build_token_encoder(tok2vec)


@registry.architectures("spacy_sdrt.Segmenter.v1")
def make_segmenter_model(encoder: Model, pretrained: bool = True, depth: int = 1) -> Model:
    """`depth` counts new layers, and has no effect on pretrained ones."""
    from .layers.architectures import build_component
    from .layers.linking import LINKER_SETTINGS

    settings = {"boundaries": {"depth": depth}, "linker": LINKER_SETTINGS}
    return build_component("sdrt_segmenter", encoder, settings, pretrained=pretrained)


@registry.architectures("spacy_sdrt.Judge.v1")
def make_judge_model(
    encoder: Model, pretrained: bool = True, depth: int = 2, mode: str = "discourse"
) -> Model:
    """`depth` and `mode` describe new layers, and have no effect on pretrained ones."""
    from .layers.architectures import build_component

    settings = {"judge": {"depth": depth, "mode": mode}}
    return build_component("sdrt_judge", encoder, settings, pretrained=pretrained)


@registry.architectures("spacy_sdrt.Semantics.v1")
def make_semantics_model() -> Model:
    from .layers.architectures import build_component
    from .semantics import parsing, resolution

    kinds: dict[str, dict] = {kind: {} for kind in (*parsing.NETWORKS, *resolution.NETWORKS)}
    return build_component("sdrt_semantics", make_trunk(), kinds, pretrained=True)
