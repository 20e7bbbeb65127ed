"""A site in another language also holds the English, in a folder. The two share large files."""

import re
from collections.abc import Collection
from dataclasses import replace
from html import escape

from lib import language
from lib.language import ENGLISH, _
from retrieval_course.class_file import ClassFile
from retrieval_course.site import words
from retrieval_course.site.chapters import Chapter, as_shown
from retrieval_course.site.outputs import Files
from retrieval_course.translation import LANGUAGE_NAME

_SHARED = re.compile(rb' (src|srcset|href)="((?:figures|frames)/|[^"/]+\.whl")')


def translated(chapter: Chapter, chosen: ClassFile) -> Chapter:
    """An English chapter with its text in the language in use."""
    shown = as_shown(chosen.taught(chapter.lesson.number), chosen)
    return replace(chapter, lesson=shown, language=language.current())


def switch(other: str) -> str:
    """The template of a link to the same page in the `other` language."""
    with language.speaking(other):
        name = escape(_(LANGUAGE_NAME))
    folder = ENGLISH if other == ENGLISH else ".."
    return (
        f'<p class="language" lang="{language.current()}">{_(words.LANGUAGE)} '
        f'<a href="{folder}/{{{{ pagename }}}}.html" lang="{other}">{name}</a></p>'
    )


def in_english_folder(files: Files) -> Files:
    """The English edition's own files, moved down a folder."""
    return {
        f"{ENGLISH}/{name}": _SHARED.sub(rb' \1="../\2', file) if name.endswith(".html") else file
        for name, file in files.items()
    }


def finished(name: str, page: str, in_english: Collection[str]) -> str:
    """A page with the theme's last labels translated, and its English marked as English."""
    for label in words.THEME_LABELS:
        page = page.replace(f'aria-label="{label}"', f'aria-label="{escape(_(label))}"')
    for lesson in in_english:
        page = page.replace(f'href="{lesson}.html">', f'href="{lesson}.html" lang="en">')
    if name in in_english:
        page = page.replace(f'lang="{language.current()}"', 'lang="en"', 1)
        page = page.replace("<body>", f'<body lang="{language.current()}">', 1)
        for opening in ("<article", '<div class="toc-tree"'):
            page = page.replace(opening, f'{opening} lang="en"', 1)
    return page
