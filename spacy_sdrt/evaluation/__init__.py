"""The measures behind the published figures."""
