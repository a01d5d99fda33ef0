"""Finish the trained parser: round its weights, and fit its lemmatiser and reranker."""

from pathlib import Path

from .common import refuse_rounding_in_place, save_networks


def export_semantics(config: Path, corpora: Path, trained: Path, output: Path) -> None:
    """Write the 8-bit networks to OUTPUT. Give spacy_sdrt/weights to make them the default."""
    from thinc.api import Config

    from ..evaluation.semantics import parse_gold
    from ..layers.export import export
    from ..semantics.lemmas import fit_lemmas
    from ..semantics.parsing import NETWORKS, SentenceParser
    from ..training.passages import training_sentences
    from ..training.reranking import PARSER_ONLY, fit_reranker

    refuse_rounding_in_place(trained, output)
    settings = Config().from_disk(config)["readings"]
    sentences, held_out = training_sentences(corpora, settings["held_out_every"])
    parser = SentenceParser.from_folder(trained, settings["count"])
    for kind in NETWORKS:
        parser.networks[kind] = export(parser.networks[kind])
    words = (word for s in sentences for word in zip(s.words, s.tags, s.lemmas, strict=True))
    fitted = parser.networks["syntax"].settings
    fitted |= {"lemmas": fit_lemmas(words), "reranker": PARSER_ONLY}
    parses = zip(held_out, parse_gold(parser, held_out), strict=True)
    whole = [(gold, parts[0].analyses) for gold, parts in parses if len(parts) == 1]
    fitted["reranker"] = fit_reranker(whole)
    print("The reranker's weights:", fitted["reranker"])
    save_networks((parser.networks[kind] for kind in NETWORKS), output)
