"""Serve a website that the site command has built."""

import argparse

from retrieval_course import commands
from retrieval_course.site.serving import serve


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags, and what it runs."""
    parser.description = "Serve a built site to this computer, or to a room with no internet."
    add = parser.add_argument
    add("folder", metavar="DIR", type=commands.folder, help="the site's folder")
    add("--room", action="store_true", help="let everyone on your network open it")
    add("--port", type=int, default=8000, help="(default: %(default)s)")
    parser.set_defaults(run=_serve)


def _serve(arguments: argparse.Namespace) -> int:
    serve(arguments.folder, arguments.port, room=arguments.room)
    return 0
