"""The settings of a model's SDRT form, which its config keeps under `sdrt`."""

from dataclasses import asdict, dataclass
from typing import Any

from ..layers.attention import check_mode

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Settings:
    """docs/attention.md explains each."""

    mode: str = "discourse"
    layers: list[int] | None = None
    feature_dropout: float = 0.1
    discourse_bias: bool = False
    relation_gain: float = 1.0
    stride: int | None = 1
    window: int = 64
    # The stock model, whose tokenizer serves where none was saved beside the weights.
    base: str = ""

    def __post_init__(self) -> None:
        check_mode(self.mode)
        if not 0 <= self.feature_dropout <= 1:
            raise ValueError(f"feature_dropout is {self.feature_dropout}. Give a share, 0 to 1.")
        if self.window < 1 or (self.stride is not None and self.stride < 1):
            raise ValueError(
                f"stride ({self.stride}) and window ({self.window}) count tokens. Give 1 or more."
            )
        if self.discourse_bias and self.mode != "discourse":
            raise ValueError('discourse_bias reads segments, so it needs mode="discourse".')

    @property
    def reads_prefix(self) -> bool:
        return self.mode == "discourse" and self.stride is not None

    def layers_of(self, depth: int) -> list[int]:
        """The chosen layers of a stack, in order. Negative numbers count from the top."""
        if self.layers is None:
            return list(range(depth))
        if not self.layers or not all(-depth <= layer < depth for layer in self.layers):
            raise ValueError(
                f"layers is {self.layers}, and the model has {depth}. Choose some from 0 to "
                f"{depth - 1}, or leave it out for all."
            )
        return sorted({layer % depth for layer in self.layers})

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def of(cls, config: Any) -> "Settings":
        stored = dict(getattr(config, "sdrt", {}))
        if (version := stored.pop("format", FORMAT_VERSION)) > FORMAT_VERSION:
            raise ValueError(
                f"This model's SDRT settings are in format {version}, and this spacy-sdrt reads "
                f"up to format {FORMAT_VERSION}. Upgrade spacy-sdrt."
            )
        return cls(**stored)
