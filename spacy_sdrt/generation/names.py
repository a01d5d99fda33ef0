"""A character-level recurrent model of first names: a generator small enough to sweep densely."""

import hashlib
import string
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save, save_file
from torch import Tensor, nn

from .sampling import NEUTRAL, Seeds, check_settings

FORMAT = "names-1"
_ALPHABET = "." + string.ascii_lowercase  # The stop opens and closes a name.
_LONGEST = 15
_WIDTH = 128
_BATCH = 4096


class NameModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(len(_ALPHABET), 32)
        self.recur = nn.GRU(32, _WIDTH, batch_first=True)
        self.predict = nn.Linear(_WIDTH, len(_ALPHABET))

    def forward(self, letters: Tensor, state: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """From letters (names, length) to the next letter's logits (names, length, alphabet)."""
        outputs, last = self.recur(self.embed(letters), state)
        return self.predict(outputs), last


def train_names(frequencies: Mapping[str, float], *, steps: int = 3000, seed: int = 0) -> NameModel:
    """Fit the model to names drawn in proportion to their frequencies."""
    spelled = [torch.tensor([0, *_spell(name), 0]) for name in frequencies]
    padded = nn.utils.rnn.pad_sequence(spelled, batch_first=True, padding_value=-1)
    weights = torch.tensor(list(frequencies.values()), dtype=torch.float)
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        model = NameModel()
        optimizer = torch.optim.AdamW(model.parameters())
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=steps)
        for _ in range(steps):
            batch = padded[torch.multinomial(weights, 256, replacement=True)]
            logits, _ = model(batch[:, :-1].clamp(min=0))
            nn.functional.cross_entropy(logits.mT, batch[:, 1:], ignore_index=-1).backward()
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
    return model.eval()


def save_names(model: NameModel, path: Path) -> None:
    save_file(model.state_dict(), path, {"format": FORMAT})


def load_names(path: Path) -> NameModel:
    problem = f"{path} is not a name model of format {FORMAT}. `spacy project run names` makes one."
    model = NameModel()
    try:
        with safe_open(path, "pt") as file:
            if (file.metadata() or {}).get("format") != FORMAT:
                raise ValueError(problem)
            model.load_state_dict({name: file.get_tensor(name) for name in model.state_dict()})
    except SafetensorError as error:
        raise ValueError(problem) from error
    return model.eval()


def next_probabilities(logits: Tensor, temperature: float, top_k: float, top_p: float) -> Tensor:
    """Apply the temperature, then top-k, then top-p, in the order that transformers does."""
    if temperature == 0:
        temperature, top_k = 1, 1
    ranked, order = (logits / temperature).sort(descending=True)
    if top_k:
        ranked[:, int(top_k) :] = -torch.inf
    if top_p < 1:
        chances = ranked.softmax(-1)
        ranked[chances.cumsum(-1) - chances >= top_p] = -torch.inf
    return torch.zeros_like(logits).scatter(-1, order, ranked.softmax(-1))


class NameGenerator:
    """Samples names. The prompt gives their first letters, and may be empty."""

    def __init__(self, model: NameModel, *, seed: int = 0, **settings: float | None) -> None:
        self.model = model
        self.settings = NEUTRAL | check_settings(settings)
        self._seeds = Seeds(seed)

    def __repr__(self) -> str:
        weights = hashlib.sha256(save(self.model.state_dict())).hexdigest()[:12]
        return f"NameGenerator({weights}, seed={self._seeds.seed}, **{self.settings})"

    def __call__(self, prompt: str = "", n: int = 1, **settings: float) -> list[str]:
        chosen = self.settings | check_settings(settings)
        random = torch.Generator().manual_seed(self._seeds.next(prompt, chosen))
        batches = (min(_BATCH, n - start) for start in range(0, n, _BATCH))
        return [name for size in batches for name in self._sample(prompt, size, chosen, random)]

    @torch.inference_mode()
    def _sample(
        self, prefix: str, size: int, settings: dict[str, float], random: torch.Generator
    ) -> list[str]:
        letters, state = torch.tensor([0, *_spell(prefix)]).expand(size, -1), None
        names = torch.zeros(size, _LONGEST, dtype=torch.long)
        unfinished = torch.arange(size)
        for position in range(_LONGEST):
            logits, state = self.model(letters, state)
            chances = next_probabilities(logits[:, -1], **settings)
            letters = torch.multinomial(chances, 1, generator=random)
            names[unfinished, position] = letters[:, 0]
            going = letters[:, 0] > 0
            if not going.any():
                break
            unfinished, letters, state = unfinished[going], letters[going], state[:, going]
        endings = ("".join(_ALPHABET[i] for i in row if i) for row in names.tolist())
        return [(prefix + ending).capitalize() for ending in endings]


def _spell(name: str) -> list[int]:
    if not set(name.lower()) <= set(string.ascii_lowercase):
        raise ValueError(f"The name model knows only the letters A to Z, and got {name!r}.")
    return [_ALPHABET.index(letter) for letter in name.lower()]
