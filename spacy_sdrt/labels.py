"""The names of what the toxicity ranker predicts."""

LABELS = ("toxicity", "severe_toxicity", "obscene", "threat", "insult", "identity_attack")
STANCES = ("asserted", "reported", "rejected")
