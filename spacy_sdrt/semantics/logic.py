"""The closed classes of English words that have a logical meaning."""

from .wellformed import FINITE_TAGS
from .words import Word

# Pronouns that the situation of speaking settles.
PARTICIPANTS = {
    **dict.fromkeys(("i", "me", "my", "mine", "myself"), "speaker"),
    **dict.fromkeys(("we", "us", "'s", "’s", "our", "ours", "ourselves"), "speaker_group"),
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
} | {"none": ("no", "thing"), "neither": ("no", "thing"), "each": ("each", "thing")}
UNIVERSAL = {"every", "each", "all"}
NEGATIVE = {"no", "neither"}
DEFINITE = {"the", "this", "that", "these", "those"}
# Determiners that the boxes, or having a referent at all, already express.
SILENT = {"a", "an", "some", "any", "either", "every", "each", *NEGATIVE, *DEFINITE}
RELATIVE_TAGS = ("WDT", "WP", "WP$")

_POSSESSIVES = {"mine", "ours", "yours", "his", "hers", "theirs"}
_NEGATORS = {"not", "n't", "nt", "never", "neither", "nor", "nowhere"}
_CONDITIONAL = {"if", "unless", "whenever", "provided", "providing", "in_case", "as_long_as"}
_MODALS = {"ca": "can", "wo": "will", "'ll": "will", "'d": "would", "sha": "shall"}
_HEDGES = {"maybe", "perhaps", "possibly", "probably", "allegedly", "supposedly", "reportedly"}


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
    return [(w, _MODALS.get(w.lemma, w.lemma)) for w in word.children if is_modal(w)]


def is_modal(word: Word) -> bool:
    """True of "might", and of an adverb such as "maybe"."""
    return (
        word.tag == "MD"
        if word.function == "aux"
        else word.lemma in _HEDGES and word.function == "advmod"
    )


def is_free_choice(noun: Word) -> bool:
    """True of the "anyone" of "anyone can win" and "anyone who tries wins"."""
    if noun.function != "nsubj" or not noun.head or determiner(noun) != "any":
        return False
    is_general = noun.having("acl") or modals(noun.head)
    return bool(is_general) and noun.i < noun.head.i and not noun.having("advmod")


def determiner(noun: Word) -> str:
    """The word that says how a noun is quantified. "All the farmers" is a definite group."""
    if is_reciprocal(noun):
        return ""
    if noun.lemma in COMPOUND_QUANTIFIERS:
        return COMPOUND_QUANTIFIERS[noun.lemma][0]
    words = [word.lemma for word in noun.having("det")]
    first = noun.head if noun.function == "conj" and noun.head else noun
    return words[-1] if words and not is_denied_together(first) else ""


def is_owner(noun: Word) -> bool:
    """True of what follows "is" in "it is Anna's" and "it is mine"."""
    is_pronoun = noun.text.lower() in _POSSESSIVES and not noun.having("det")
    return is_pronoun or any(word.tag == "POS" for word in noun.children)


def is_reciprocal(noun: Word) -> bool:
    return noun.has("fixed", "other") or (noun.lemma == "other" and noun.has("det", "each"))


def conjuncts(first: Word) -> list[Word]:
    """A phrase and those coordinated with it."""
    others = [word for word in first.having("conj") if not word.is_clause]
    return [first, *(word for other in others for word in conjuncts(other))]


def is_denied_together(first: Word) -> bool:
    """True of "neither tea nor milk", "no tea or milk" and "no tea and no milk"."""
    members = conjuncts(first)
    if len(members) == 1 or first.is_verb:
        return False
    denied = [word.has("det", *NEGATIVE) or word.has("cc", "neither") for word in members]
    return denied[0] and (all(denied) or is_disjunction(members))


def is_condition(clause: Word) -> bool:
    """Whether an adverbial clause is an antecedent: "if it rains", or "had it rained"."""
    if clause.function != "advcl":
        return False
    marker = clause.marker().removeprefix("even_").removesuffix("_that")
    if not marker and (adverbs := [word.lemma for word in clause.children if word.tag == "WRB"]):
        marker = adverbs[0]
    verb = first_verb(clause)
    if marker == "when":
        # "When a dog barks" is a rule, and "when a dog barked" a fact.
        return verb.tag in ("VBP", "VBZ")
    if marker:
        return marker in _CONDITIONAL
    is_inverted = any(verb.i < subject.i for subject in clause.having("nsubj"))
    return is_inverted and verb.text.lower() in ("had", "were", "should")


def is_connective(word: Word) -> bool:
    """True of the other words of "only if", "even if" and "if … then", which a box expresses."""
    if word.function != "advmod" or not word.head:
        return False
    if word.lemma == "then":
        return any(map(is_condition, word.head.children))
    return word.lemma in ("only", "even") and _precedes_marker(word) and is_condition(word.head)


def _precedes_marker(word: Word) -> bool:
    siblings = word.head.children if word.head else []
    return any(w.i == word.i + 1 and (w.function == "mark" or w.tag == "WRB") for w in siblings)


def is_quoted(clause: Word) -> bool:
    """Whether a quotation mark stands between a clause and the verb that reports it."""
    if clause.function != "ccomp" or not clause.head or clause.has("mark", "that"):
        return False
    first, last = sorted((clause.i, clause.head.i))
    marks = clause.having("punct") + clause.head.having("punct")
    return any(mark.text in "\"“”‘’'" and first < mark.i < last for mark in marks)


def is_disjunction(members: list[Word]) -> bool:
    return any(word.has("cc", "or", "nor") for word in members[1:])


def is_finite(clause: Word) -> bool:
    return first_verb(clause).tag in FINITE_TAGS


def first_verb(clause: Word) -> Word:
    return (*clause.having("aux", "cop"), clause)[0]
