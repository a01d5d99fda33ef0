"""What the parser can say: Penn tags, Universal Dependencies relations and PropBank labels."""

# fmt: off
TAGS = (
    "$", "''", ",", "-LRB-", "-RRB-", ".", ":", "ADD", "AFX", "CC", "CD", "DT", "EX", "FW", "GW",
    "HYPH", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NFP", "NN", "NNP", "NNPS", "NNS", "PDT", "POS",
    "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP",
    "VBZ", "WDT", "WP", "WP$", "WRB", "``",
)
DEPENDENCIES = (
    "acl", "acl:relcl", "advcl", "advcl:relcl", "advmod", "amod", "appos", "aux", "aux:pass",
    "case", "cc", "cc:preconj", "ccomp", "compound", "compound:prt", "conj", "cop", "csubj",
    "csubj:outer", "csubj:pass", "dep", "det", "det:predet", "discourse", "dislocated", "expl",
    "fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod", "nmod:desc", "nmod:poss",
    "nmod:unmarked", "nsubj", "nsubj:outer", "nsubj:pass", "nummod", "obj", "obl", "obl:agent",
    "obl:unmarked", "orphan", "parataxis", "punct", "reparandum", "root", "vocative", "xcomp",
)
# fmt: on

# PropBank numbers the core arguments verb by verb. These are the roles that they usually have.
ROLE_NAMES = {
    "ARG0": "agent",
    "ARG1": "patient",
    "ARG2": "attribute",
    "ARG3": "source",
    "ARG4": "destination",
    "ARGM-ADJ": "quality",
    "ARGM-ADV": "circumstance",
    "ARGM-CAU": "cause",
    "ARGM-COM": "companion",
    "ARGM-CXN": "comparison",
    "ARGM-DIR": "direction",
    "ARGM-DIS": "discourse",
    "ARGM-EXT": "extent",
    "ARGM-GOL": "goal",
    "ARGM-LOC": "location",
    "ARGM-LVB": "light_verb",
    "ARGM-MNR": "manner",
    "ARGM-MOD": "modal",
    "ARGM-NEG": "negation",
    "ARGM-PRD": "depictive",
    "ARGM-PRP": "purpose",
    "ARGM-PRR": "activity",
    "ARGM-TMP": "time",
}
# C- continues an argument after a gap, and R- marks a relative pronoun that stands for one.
ROLES = (*ROLE_NAMES, "C-ARG1", "C-ARG2", "C-ARGM-CXN", "R-ARG0", "R-ARG1", "R-ARG2", "R-ARGM-LOC")
# A word is outside every argument (class 0), or begins role r (2r + 1), or is inside it (2r + 2).
ROLE_CLASSES = 2 * len(ROLES) + 1
# In training an argument's first word counts this much, or the insides of long ones would outweigh
# it. Decoding takes the bias out again.
FIRST_WORD_WEIGHT = 2
