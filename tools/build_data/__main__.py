"""The command line: python -m tools.build_data STEP."""

import argparse
from pathlib import Path

from tools.build_data import examples, samples
from tools.build_data.files import write_checksums


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.build_data",
        description="Rebuild one part of data/, then rewrite data/SHA256SUMS.",
    )
    steps = parser.add_subparsers(dest="step", required=True)
    for step, package in {"help": "libreoffice-help-en-us", "wordnet": "wordnet-base"}.items():
        steps.add_parser(step, help=f"data/{step}/, from the package {package}").add_argument(
            "package", type=Path, help=f"the folder that {package} was unpacked into"
        )
    steps.add_parser("rerank", help="the reranked run, from the dense run")
    steps.add_parser("samples", help="data/sample/, from data/help/")
    steps.add_parser("examples", help="data/worked-examples.json")
    arguments = parser.parse_args()
    if "package" in arguments and not (arguments.package / "usr/share").is_dir():
        parser.error(f"{arguments.package} is not an unpacked package: see `dpkg-deb --extract`")

    if arguments.step == "examples":
        examples.build()
    elif arguments.step == "samples":
        samples.build()
    else:
        # Imported late, because only these steps need PyTorch.
        from tools.build_data import help_collection, wordnet

        if arguments.step == "help":
            help_collection.build(arguments.package)
        elif arguments.step == "rerank":
            help_collection.rerank()
        else:
            wordnet.build(arguments.package)
    write_checksums()


if __name__ == "__main__":
    main()
