"""Build data/wordnet/: a shuffled sample of WordNet's definitions, and their vectors."""

import random
import re
from pathlib import Path

import numpy as np

from lib.locations import DATA
from tools.build_data.files import write_lines
from tools.build_data.models import embed

N_ENTRIES = 50_000
N_QUERIES = 1_000


def read_definitions(folder: Path) -> dict[str, str]:
    """Map each distinct definition, without its example sentences, to its first word."""
    distinct: dict[tuple[str, ...], tuple[str, str]] = {}
    for part in ("noun", "verb", "adj", "adv"):
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):  # The licence.
                continue
            fields, gloss = line.split("|", maxsplit=1)
            # Adjectives may carry a position marker, as in "galore(ip)".
            word = re.sub(r"\(\w+\)$", "", fields.split()[4]).replace("_", " ")
            definition = " ".join(re.split(r'[;:] *(?:e\.g\.,? *)?"', gloss)[0].split()).strip("; ")
            # The model ignores case and spacing, so such variants would share a vector.
            key = tuple(re.findall(r"\w+", definition.lower()))
            distinct.setdefault(key, (definition, word))
    return dict(distinct.values())


def build(package: Path) -> None:
    """Write the entries and the held-out queries from the unpacked wordnet-base package."""
    words = read_definitions(package / "usr/share/wordnet")
    definitions = random.Random(0).sample(list(words), N_ENTRIES + N_QUERIES)
    vectors = embed(definitions)
    folder = DATA / "wordnet"
    for name, rows in {"entries": slice(N_ENTRIES), "queries": slice(N_ENTRIES, None)}.items():
        lines = (f"{words[definition]}\t{definition}" for definition in definitions[rows])
        write_lines(folder / f"{name}.tsv.gz", lines)
        np.save(folder / f"{name}.npy", vectors[rows])
