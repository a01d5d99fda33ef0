"""The third-person pronouns."""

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
