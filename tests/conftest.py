import pytest

import spacy_sdrt


@pytest.fixture(scope="session")
def nlp():
    return spacy_sdrt.load()


@pytest.fixture(scope="session")
def texts():
    """Clear-cut texts of several kinds and lengths."""
    return [
        "Thanks for the review, I have fixed the table.",
        "You are a worthless idiot, and everyone knows it.",
        "",
        "The mayor said that the bridge will close, because it is unsafe. Muslims marched.",
        "Great work 🎉🎉",
        "Rinse the rice, then simmer it gently. " * 40 + "Now shut up, you stupid moron.",
    ]
