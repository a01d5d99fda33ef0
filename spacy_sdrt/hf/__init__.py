"""SDRT attention in Hugging Face models. Importing this registers them with the Auto classes."""

from ..extras import require

require("transformers", "transformers")

from .features import drop_segments  # noqa: E402
from .inputs import DiscourseTokenizer  # noqa: E402
from .models import sdrt_config, to_sdrt  # noqa: E402
from .scratch import from_scratch  # noqa: E402
from .views import view_attention  # noqa: E402

__all__ = [
    "DiscourseTokenizer",
    "drop_segments",
    "from_scratch",
    "sdrt_config",
    "to_sdrt",
    "view_attention",
]
