"""The closed classes of English words that have a logical meaning."""

from .words import Word

# Pronouns that need an antecedent, each under its subject form.
ANAPHORS = {
    form: forms[0]
    for forms in (
        ("he", "him", "his", "himself"),
        ("she", "her", "hers", "herself"),
        ("it", "its", "itself"),
        ("they", "them", "their", "theirs", "themselves", "themself"),
    )
    for form in forms
}
# Pronouns that the situation of speaking settles.
PARTICIPANTS = {
    **dict.fromkeys(("i", "me", "my", "mine", "myself"), "speaker"),
    **dict.fromkeys(("we", "us", "our", "ours", "ourselves"), "speaker_group"),
    **dict.fromkeys(("you", "your", "yours", "yourself", "yourselves"), "addressee"),
}
# A word such as "nobody" as its determiner and its noun.
COMPOUND_QUANTIFIERS = {
    determiner + ending: (determiner, noun)
    for determiner in ("every", "some", "any", "no")
    for ending, noun in (
        ("one", "person"),
        ("body", "person"),
        ("thing", "thing"),
        ("where", "place"),
    )
} | {"none": ("no", "thing")}
UNIVERSAL = {"every", "each", "all"}
NEGATIVE = {"no", "neither"}
DEFINITE = {"the", "this", "that", "these", "those"}
# Determiners that the boxes, or having a referent at all, already express.
SILENT = {"a", "an", "some", "any", "either", "every", "each", *NEGATIVE, *DEFINITE}
RELATIVE_TAGS = ("WDT", "WP", "WP$")

_NEGATORS = {"not", "n't", "nt", "never", "neither", "nor", "nowhere"}
_CONDITIONAL = {"if", "unless", "whenever", "provided", "providing", "in_case", "as_long_as"}
_MODALS = {"ca": "can", "wo": "will", "'ll": "will", "'d": "would", "sha": "shall"}


def is_negator(word: Word) -> bool:
    """True of "not", "never" and "no longer", but not of the "not" of "not only"."""
    if word.function not in ("advmod", "cc"):
        return False
    if word.lemma in ("longer", "long", "more"):
        return word.has("advmod", "no")
    siblings = word.head.children if word.head else []
    limited = any(w.i == word.i + 1 and w.lemma in ("only", "just") for w in siblings)
    return word.lemma in _NEGATORS and word.function == "advmod" and not limited


def negators(word: Word) -> list[Word]:
    """Some parsers hang "not" from the auxiliary or the determiner."""
    holders = (word, *word.having("aux", "cop", "det"))
    return [child for holder in holders for child in holder.children if is_negator(child)]


def modals(word: Word) -> list[tuple[Word, str]]:
    return [(w, _MODALS.get(w.lemma, w.lemma)) for w in word.having("aux") if w.tag == "MD"]


def determiner(noun: Word) -> str:
    """The word that says how a noun is quantified. "All the farmers" is a definite group."""
    if noun.lemma in COMPOUND_QUANTIFIERS:
        return COMPOUND_QUANTIFIERS[noun.lemma][0]
    words = [word.lemma for word in noun.having("det")]
    if words == ["neither"] and noun.having("conj"):
        return ""
    return words[-1] if words else ""


def is_condition(clause: Word) -> bool:
    """Whether an adverbial clause is an antecedent: "if it rains", or "had it rained"."""
    if clause.function != "advcl":
        return False
    marker = clause.marker()
    if marker or clause.has("advmod", "whenever"):
        return (marker.removeprefix("even_").removesuffix("_that") or "whenever") in _CONDITIONAL
    verbs, subjects = clause.having("aux", "cop"), clause.having("nsubj")
    inverted = bool(verbs and subjects) and verbs[0].i < subjects[0].i
    return inverted and verbs[0].text.lower() in ("had", "were", "should")


def is_disjunction(conjuncts: list[Word]) -> bool:
    return any(word.has("cc", "or", "nor") for word in conjuncts[1:])


def is_finite(clause: Word) -> bool:
    verbs = (*clause.having("aux", "cop"), clause)
    return verbs[0].tag in ("VBD", "VBP", "VBZ", "MD")
