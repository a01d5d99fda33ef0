"""The names of what the toxicity ranker predicts."""

LABELS = ("toxicity", "severe_toxicity", "obscene", "threat", "insult", "identity_attack")
STANCES = ("asserted", "reported", "rejected")
# The labels, and whether the text goes along with whatever it replies to.
AGREEMENT = "agreement"
OUTPUTS = (*LABELS, AGREEMENT)
