import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sdrt.text.language import is_supported

ANSWER = "Preheat the oven and butter a tin. Bake the cake for about forty minutes. " * 20


@pytest.mark.parametrize(
    "text",
    [
        "",
        "OK.",
        "Buenos Aires",
        "lmao idk tbh",
        "WHY WOULD YOU EVEN DO THAT",
        "🎉🎉 42 🎉",
        "¯\\_(ツ)_/¯",
        "Ｔｈａｔ ｗａｓ ａ ｇｏｏｄ ｄａｙ",
        "Try this:\n```python\nfor i in range(10):\n    print(i, x[i])\n```",
        "It had a certain je ne sais quoi, as they say in Paris.",
        "See https://example.org/de/wie-geht-es-dir-heute for more.",
        ANSWER,
    ],
)
def test_english_is_supported(text):
    assert is_supported(text, "en")


@pytest.mark.parametrize(
    "text",
    [
        "Eres un idiota.",
        "DU BIST SO DUMM",
        "Va te faire foutre",
        "Ты идиот",
        "死ね",
        "أنت غبي",
        ANSWER + "\n\nDu bist wirklich der dümmste Mensch, den ich kenne.\n\n" + ANSWER,
        ANSWER + "你是我见过的最愚蠢的人。",
    ],
)
def test_other_languages_are_not(text):
    assert not is_supported(text, "en")


def test_the_language_is_the_pipelines():
    assert is_supported("Il fait très beau aujourd'hui à la campagne.", "fr")
    assert not is_supported("The weather is lovely in the country today.", "fr")
    assert is_supported("The weather is lovely in the country today.", "xx")


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(st.characters()))
def test_any_string_gets_an_answer(text):
    assert is_supported(text, "en") in (True, False)
