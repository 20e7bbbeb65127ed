"""Rebuild data/ from its sources; data/README.md gives the commands."""
