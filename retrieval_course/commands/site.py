"""Build the course as a static website."""

import argparse

from retrieval_course import class_file, commands, extras


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags, and what it runs."""
    parser.description = (
        "Build a website whose controls work and whose exercises are marked in the page. "
        "It replaces only files that it wrote itself, and only once the whole site is ready."
    )
    add = parser.add_argument
    add("folder", metavar="DIR", type=commands.folder, help="where the site goes")
    add("--lessons", metavar="N", nargs="+", type=int, help="such as 0 1 2 (default: all)")
    add("--title", help=f"the site's title (default: {class_file.ClassFile.title})")
    add(
        "--solutions",
        action=argparse.BooleanOptionalAction,
        help="show solutions and predictions' answers (default: show them)",
    )
    add("--draft", action="store_true", help="build quickly, with few settings for each control")
    class_file.add_option(parser)
    parser.set_defaults(run=_site)


def _site(arguments: argparse.Namespace) -> int:
    extras.require("site")
    from retrieval_course.site.build import build

    folder = arguments.folder
    build(folder, class_file.from_arguments(arguments), draft=arguments.draft)
    print(f"Wrote {folder}. To read it, run `retrieval-course serve {folder}`.")
    return 0
