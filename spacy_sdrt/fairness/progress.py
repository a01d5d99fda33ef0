"""A progress bar on standard error, for runs that turn out to be long."""

from tqdm import tqdm

_QUIET_SECONDS = 3


def progress_bar(total: int, unit: str) -> tqdm:
    """The environment variable TQDM_DISABLE=1 turns it off."""
    return tqdm(total=total, unit=f" {unit}", delay=_QUIET_SECONDS, mininterval=1, leave=False)
