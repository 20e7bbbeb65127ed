"""Judgements and runs from files, and results to a file."""
