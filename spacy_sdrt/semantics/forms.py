"""The forms of the third-person pronouns and of the auxiliary verbs."""

import re

# Subject, object, determiner, possessive and reflexive.
PARADIGMS = {
    "he": ("he", "him", "his", "his", "himself"),
    "she": ("she", "her", "her", "hers", "herself"),
    "it": ("it", "it", "its", "its", "itself"),
    "they": ("they", "them", "their", "theirs", "themselves"),
}
OTHER = {"he": "she", "she": "he"}
# Each form, with the subject form of its paradigm.
FORMS = {form: subject for subject, forms in PARADIGMS.items() for form in forms}
PRONOUN = re.compile(rf"\b(?:{'|'.join(FORMS)})\b", re.IGNORECASE)

BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m"}
AUXILIARIES = {
    *BE,
    *("have", "has", "had", "'ve", "'d", "do", "does", "did", "get", "gets", "got"),
    *("can", "could", "will", "would", "shall", "should", "may", "might", "must"),
    # What the tokenizer leaves of "ain't", "can't", "won't" and "shan't".
    *("ai", "ca", "wo", "sha"),
}


def plain(word: str) -> str:
    """In lower case, with a straight apostrophe."""
    return word.lower().replace("’", "'")
