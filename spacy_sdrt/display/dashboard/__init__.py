"""The Gradio dashboard. Its modules need the `dashboard` extra."""
