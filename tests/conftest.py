import pytest

import spacy_sdrt


@pytest.fixture(scope="session")
def nlp():
    return spacy_sdrt.load()
