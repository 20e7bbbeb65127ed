"""Judgements and runs from files, and results to a file. Start reading at `readers`."""

from lib.formats.judging import write_judging_sheet
from lib.formats.readers import read_qrels, read_run
from lib.formats.results import write_results

__all__ = ["read_qrels", "read_run", "write_judging_sheet", "write_results"]
