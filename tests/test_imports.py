import ast
import re
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parent.parent
# The packages that each module may import from above, inside a function.
UPWARDS = {
    "factories": ("pipeline", "hf"),
    "extensions": ("fairness", "semantics"),
    "fairness.report": ("display",),
    "pipeline.ranker": ("scorers",),
    "scorers.adapters": ("baselines",),
}


def imports():
    """Each module with each name that it imports from this package, but for UPWARDS."""
    for path in (ROOT / "spacy_sdrt").rglob("*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        tree, allowed = ast.parse(path.read_text("utf-8")), UPWARDS.get(".".join(parts[1:]), ())
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level:
                source = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                if node not in tree.body and source.partition(".")[2].startswith(allowed):
                    continue
                yield from ((".".join(parts), f"{source}.{name.name}") for name in node.names)


def test_imports_run_down_the_table_of_packages():
    table = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Packages")[1]
    order = re.findall(r"`(.*?)`", " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)))

    def place(name):
        places = [n for n, part in enumerate(order) if f"{name}.".startswith(f"spacy_sdrt.{part}.")]
        assert places, f"Add the package of {name} to docs/architecture.md."
        return places[0]

    found = list(imports())
    assert found and [pair for pair in found if place(pair[0]) > place(pair[1])] == []
