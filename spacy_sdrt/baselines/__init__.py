"""Four plain classifiers to measure the toxicity ranker against."""
