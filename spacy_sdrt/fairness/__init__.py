"""Identity terms, counterfactuals and bias audits."""
