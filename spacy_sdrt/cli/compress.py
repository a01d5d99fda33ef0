"""spacy-sdrt compress"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ..compression.pruning import STRATEGIES
from .errors import warn
from .options import AsJson, Encoding, Format, GpuId, Input, TextColumn

EXAMPLE = """\
spacy-sdrt compress google-bert/bert-base-uncased --hatexplain HateXplain/Data -o pruned
spacy-sdrt compress FacebookAI/roberta-base -i posts.csv -o pruned --remove 4 --seed 0 --seed 1
spacy-sdrt compress distilbert/distilroberta-base -i posts.csv -o small --strategy int8"""


def compress(
    model: Annotated[str, typer.Argument(help="A BERT-like encoder, by name or folder.")],
    output: Annotated[
        Path, Option("--output", "-o", help="The folder for the models and report.json.")
    ],
    hatexplain: Annotated[
        Path | None, Option(help="HateXplain's Data folder, in place of --input.")
    ] = None,
    source: Input = None,
    strategy: Annotated[
        list[str] | None, Option(help=f"One of {', '.join(STRATEGIES)} or int8 (top).")
    ] = None,
    remove: Annotated[list[int] | None, Option(help="How many layers to remove (half).")] = None,
    attention_weight: Annotated[
        list[float] | None, Option(min=0, help="λ, the weight of the attention loss (0).")
    ] = None,
    group_balance: Annotated[
        list[float] | None,
        Option(min=0, max=1, help="How far to even out the groups' toxic rates in training (0)."),
    ] = None,
    seed: Annotated[list[int] | None, Option(min=0, help="The seed (0).")] = None,
    epochs: Annotated[int, Option(min=1, help="Passes over the training texts.")] = 3,
    batch_size: Annotated[int, Option(min=1, help="Texts in a training step.")] = 32,
    learning_rate: Annotated[
        float | None, Option(help="The peak learning rate (0.04 / the model's width).")
    ] = None,
    text_column: TextColumn = "text",
    label_column: Annotated[str, Option(help="The column that holds the label.")] = "label",
    harmless: Annotated[
        str | None, Option(help="The class that is not toxic, where labels are not binary.")
    ] = None,
    group_column: Annotated[
        str | None, Option(help="The column of groups. Without it they are found in the text.")
    ] = None,
    rationale_column: Annotated[
        str | None, Option(help="A column with a 0 or 1 for each word of the text.")
    ] = None,
    split_column: Annotated[
        str | None, Option(help="A column of train, val or test. Without it, 80/10/10.")
    ] = None,
    format: Format = None,
    encoding: Encoding = "utf-8",
    gpu_id: GpuId = -1,
    as_json: AsJson = False,
) -> None:
    """Prune or quantise a model, fine-tune it, and report what each group lost.

    Repeat --strategy, --remove, --attention-weight, --group-balance or --seed to run every
    combination. Finished runs are kept, so a stopped command goes on where it left off.
    """
    from ..compression.corpus import read_hatexplain
    from ..compression.grid import expand
    from ..compression.store import Store, device_of
    from ..compression.study import run_study
    from ..compression.tables import show_study
    from ..compression.user_data import Columns, read_corpus
    from ..files import atomic_path, read_rows, refuse_overwrite
    from ..files.writing import to_json

    if source and not hatexplain:
        columns = Columns(text_column, label_column, group_column, rationale_column, split_column)
        rows = read_rows(
            source,
            text_column=text_column,
            columns=columns.besides_text,
            format=format,
            encoding=encoding,
        )
        corpus = read_corpus(rows, columns, harmless)
    elif hatexplain and not source:
        corpus = read_hatexplain(hatexplain)
    else:
        raise ValueError("Give the data with either --hatexplain FOLDER or --input FILE.")
    settings = {
        "model": model,
        "strategy": strategy or "top",
        "remove": remove,
        "attention_weight": attention_weight,
        "group_balance": group_balance,
        "seed": seed,
        "epochs": epochs,
        "batch_size": batch_size,
        "learning_rate": learning_rate,
    }
    runs = expand({name: value for name, value in settings.items() if value is not None})
    store = Store(output, corpus, device_of(gpu_id))
    output.mkdir(parents=True, exist_ok=True)
    refuse_overwrite(output / "report.json", source)

    report = run_study(store, runs, keep_models=True)
    with atomic_path(output / "report.json") as draft:
        draft.write_text(to_json(report))
    if as_json:
        typer.echo(to_json(report))
    else:
        show_study(report, by_group=True)
    if cut := report["results"][0]["seeds"][0]["test_texts_cut"]:
        warn(f"{cut} test texts are longer than the model reads, and were judged by their start.")
    warn(f"The models are in {output}; report.json says which is which.")
