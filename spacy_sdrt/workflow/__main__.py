"""`python -m spacy_sdrt.workflow STEP`, which project.yml calls."""

from importlib import import_module

import typer

from ..cli.errors import with_clear_errors

# Each names a module of this package that holds a function of the same name.
STEPS = [
    "verify",
    "convert",
    "train",
    "label_treebank",
    "label_comments",
    "train_segmenter",
    "evaluate_graph",
    "export",
    "evaluate",
    "audit_weights",
    "package",
    "ship",
    "keep_scores",
    "docbins",
    "split_table",
    "best_of_n",
    "names",
    "baselines",
    "compression",
    "ablate",
    "tune",
    "train_pronouns",
    "export_pronouns",
    "evaluate_pronouns",
    "train_semantics",
    "export_semantics",
    "evaluate_semantics",
]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for step in STEPS:
    app.command()(with_clear_errors(getattr(import_module(f".{step}", __package__), step)))

if __name__ == "__main__":
    app()
