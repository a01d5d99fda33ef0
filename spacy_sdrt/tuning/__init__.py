"""Hyperparameter search with Optuna, for the pipes and for the Hugging Face variants."""
