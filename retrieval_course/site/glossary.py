"""The glossary as a page, and a Sphinx extension that links its terms where a lesson uses them."""

import re
from collections.abc import Collection
from html import escape
from itertools import groupby
from typing import Any

from docutils import nodes

from lib.language import ENGLISH, _, current
from retrieval_course.lessons import teaching_order
from retrieval_course.reading.glossary import Term, notes, terms
from retrieval_course.site import words
from retrieval_course.site.markup import boxed, raw, relink

# These have an everyday meaning too, so they are linked only where a lesson sets them in bold.
EVERYDAY = {"budget", "cell", "code", "convention", "discount", "document", "expanding", "filter"}
EVERYDAY |= {"flat", "gain", "grade", "graph", "index", "missed", "query", "rank", "ranking"}
EVERYDAY |= {"relevant", "run", "span", "table", "tolerance", "work"}
# A term inside any of these stays as it is. A poll is a quotation whose options become buttons.
_UNLINKED = [nodes.title, nodes.reference, nodes.literal, nodes.FixedTextElement, nodes.raw]
_UNLINKED += [nodes.block_quote, nodes.thead, nodes.math]


def _anchor(term: Term) -> str:
    return "term-" + re.sub(r"[\W_]+", "-", term.spellings[0].lower())


def page(pages: Collection[str]) -> str:
    """A filter and the letters, then the terms, and last the notes on their translations."""
    by_letter = groupby(terms(), lambda term: term.english[0].upper())
    letters = " ".join(
        f'<a href="#{_anchor(next(group))}">{escape(letter)}</a>' for letter, group in by_letter
    )
    form = (
        f'<form class="filter"><label class="scripted">{_(words.FILTER)} <input type="text" '
        'autocomplete="off" autocapitalize="off"></label><p class="aside" role="status"></p>'
        f'<nav aria-label="{_(words.LETTERS)}">{letters}</nav></form>'
    )
    entries = [
        f"{{.entry #{_anchor(term)}}}\n[**{term.english}**](#{_anchor(term)}) {term.meaning}. "
        f'<small lang="{current()}">{_(words.IN_LESSON).format(lesson=term.link)} · '
        f'<span lang="vi">{term.vietnamese}</span> · <span lang="zh-Hant">{term.chinese}</span>'
        "</small>"
        for term in terms()
    ]
    blocks = [
        f"# {_(words.GLOSSARY)}",
        "" if current() == ENGLISH else _(words.GLOSSARY_IN_ENGLISH),
        raw(form),
        boxed('lang="en"', *entries),
        f"## {_(words.GLOSSARY_NOTES)}",
        boxed('lang="en"', notes()),
    ]
    return relink("\n\n".join(blocks), pages)


def _link_terms(app: Any, tree: Any) -> None:
    """Link each term that has been taught by now, the first time that a section uses it."""
    if not (number := app.env.docname[:2]).isdigit():
        return
    taught = [t for t in terms() if teaching_order(t.lesson) <= teaching_order(int(number))]
    by_spelling = {spelling: term for term in taught for spelling in term.spellings}
    # "MAP" is no map, but a sentence may begin with "Precision".
    by_spelling |= {s[0].upper() + s[1:]: term for s, term in by_spelling.items()}
    longest_first = "|".join(map(re.escape, sorted(by_spelling, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w@-])({longest_first})s?(?![\w@-])")
    linked: set[tuple[Any, Term]] = set()
    for text in list(tree.findall(nodes.Text)):
        around = list(_ancestors(text))
        if any(isinstance(node, tuple(_UNLINKED)) for node in around):
            continue
        # The outermost section is the page, and the next has a heading of the second level.
        section = [node for node in around if isinstance(node, nodes.section)][-2:][0]
        pieces, done = [], 0
        for found in pattern.finditer(text):
            term = by_spelling[found[1]]
            is_defined = isinstance(text.parent, nodes.strong) and found[0] == text
            is_everyday = term.spellings[0].lower() in EVERYDAY
            if (section, term) in linked or (is_everyday and not is_defined):
                continue
            linked.add((section, term))
            link = {"refuri": f"glossary.html#{_anchor(term)}", "classes": ["term"]}
            reference = nodes.reference(
                "", found[0], reftitle=term.meaning.replace("`", ""), **link
            )
            pieces += [nodes.Text(text[done : found.start()]), reference]
            done = found.end()
        text.parent.replace(text, [*pieces, nodes.Text(text[done:])])


def _ancestors(node: Any) -> Any:
    while (node := node.parent) is not None:
        yield node


def setup(app: Any) -> None:
    """Tell Sphinx of the extension."""
    app.connect("doctree-read", _link_terms)
