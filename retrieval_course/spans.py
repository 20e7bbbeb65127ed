"""Choose the sentences of a Markdown cell that are marked for slides or for worksheets."""

import re

MEDIA = ("slide", "worksheet")

_TAG = re.compile(r"""<span\b(?: +class=["']([^"']*)["'])?[^>]*>|</span>""")
# Private characters stand in for the tags of the medium that is being chosen.
_START, _END = "\ue000", "\ue001"
_MARKED = re.compile(f"{_START}(.*?){_END}", re.DOTALL)
_BLANK_LINE = re.compile(r"(\n[ >]*\n)")
_BULLET = r"(?:[-*+]|\d+\.) +"
# What comes before the words of a quotation or of a list's item.
_LEAD = re.compile(rf"[ >]*(?:{_BULLET})?")
_FOLD = re.compile(r"(<details.*?</summary>)(.*?)</details>", re.DOTALL)
_FRAME = re.compile(r"#+ |</?details")
_SCREEN = r"""<span class=["']screen["']>(?:(?!</span>).)*</span>"""


def without_marks(text: str) -> str:
    """Give the whole text, without the tags that mark it for slides or worksheets.

    >>> without_marks('Look. <span class="slide worksheet">It rises.</span>')
    'Look. It rises.'
    """
    return _retagged(text, None)


def marked_for(medium: str, text: str) -> str:
    r"""Give the sentences that are marked for a medium, or "" if none is.

    Headings stay, and so does display maths directly after a marked paragraph. A table with a mark
    in it stays whole.

    >>> marked_for("slide", 'Look. <span class="slide">AP is a mean:</span>\n\n$$x$$\n\nSo.')
    'AP is a mean:\n\n$$x$$'
    """
    text = _retagged(text, medium)
    if _START not in text:
        return ""
    text = _FOLD.sub(_marked_fold, text)
    parts = _BLANK_LINE.split(text)
    chosen, follows_a_mark = "", False
    for gap, paragraph in zip(["", *parts[1::2]], parts[::2], strict=True):
        if _START in paragraph:
            shown, follows_a_mark = _marked_in(paragraph), True
        elif follows_a_mark and paragraph.lstrip("\n> ").startswith("$$"):
            shown = paragraph
        else:
            shown, follows_a_mark = paragraph if _FRAME.match(paragraph.lstrip()) else "", False
        if shown:
            # A quotation whose first paragraph has gone must not join the paragraph before it.
            in_quotation = chosen.rpartition("\n")[2].startswith(">")
            chosen += (gap if in_quotation else "\n\n") + shown
    return chosen.strip()


def without_screen_text(text: str) -> str:
    """Leave out what makes sense only in a notebook, and a bullet that holds nothing else.

    >>> without_screen_text('Look. <span class="screen">Slide K.</span> It rises.')
    'Look. It rises.'
    >>> without_screen_text('1. <span class="screen">Slide K.</span>')
    ''
    """
    text = re.sub(rf"^ *{_BULLET}{_SCREEN} *$\n?", "", text, flags=re.DOTALL | re.MULTILINE)
    return re.sub(rf"(?<=\S) +{_SCREEN}(?=[\s.,;:]|$)|{_SCREEN} *", "", text, flags=re.DOTALL)


def _marked_fold(fold: re.Match[str]) -> str:
    """Set a fold's tags apart from its text, or drop the fold if nothing in it is marked."""
    return f"{fold[1]}\n\n{fold[2].strip()}\n\n</details>" if _START in fold[2] else ""


def _marked_in(paragraph: str) -> str:
    """Join the marked sentences of a paragraph, or of each item of a list."""
    if paragraph.lstrip().startswith("|"):
        return _MARKED.sub(r"\1", paragraph)
    lines = []
    for item in re.split(rf"\n(?=[ >]*{_BULLET})", paragraph.strip("\n")):
        if sentences := _MARKED.findall(item):
            lead = _LEAD.match(item)
            lines.append((lead[0] if lead else "") + " ".join(sentences))
    return "\n".join(lines)


def _retagged(text: str, medium: str | None) -> str:
    """Put _START and _END round the medium's marks, and take away the tags of any other mark."""
    opened: list[tuple[int, str]] = []  # Where each open span began, and what will close it.

    def replacement(tag: re.Match[str]) -> str:
        if tag[0] == "</span>":
            start, closing = opened.pop() if opened else (tag.start(), tag[0])
            if closing != tag[0] and _BLANK_LINE.search(text, start, tag.start()):
                raise ValueError(f"the mark {text[start : start + 60]!r} crosses a blank line.")
            return closing
        classes = set((tag[1] or "").split())
        if not classes.intersection(MEDIA):
            opening, closing = tag[0], "</span>"
        elif medium in classes and all(closing != _END for _, closing in opened):
            opening, closing = _START, _END
        else:
            opening = closing = ""
        opened.append((tag.start(), closing))
        return opening

    retagged = _TAG.sub(replacement, text)
    for start, closing in opened:
        if closing != "</span>":
            raise ValueError(f"the mark {text[start : start + 60]!r} has no </span>.")
    return retagged
