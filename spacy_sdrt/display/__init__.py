"""Terminal, HTML and dashboard views."""
