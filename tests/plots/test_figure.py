"""What every figure shares: its bundle, its style and its treatment of text."""

import base64
import io

import matplotlib
import pandas as pd
import pytest
from matplotlib.text import Text
from PIL import Image

from lib import plots
from retrieval_eval import figures

AWKWARD = ['<b>"x"</b>', r"$\frac{$ or $6", "=1+1", "_hidden", "tìm kiếm"]


def test_the_bundle_has_a_picture_on_white_and_alt_text():
    data, _ = plots.rankings({"A": [1]}, 'Say "<hi>"')._repr_mimebundle_()
    image = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
    assert image.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)
    assert data["text/html"].startswith('<img alt="Say &quot;&lt;hi&gt;&quot;. A: a list of 1, ')


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", AWKWARD)
def test_users_text_is_drawn_as_typed(text):
    for plot in (
        plots.results(text, {"mine": [text]}, {text: 1}),
        plots.bars(pd.Series({text: 1}), "", "x"),
        figures.intervals(pd.DataFrame([[1, 0, 2]], index=[text]), "", "x"),
        plots.lines(pd.DataFrame({text: [0, 1], "other": [0, 1]}), "", "y"),
    ):
        plot.png(quick=True)
        labels = [label for label in plot.findobj(Text) if label.get_text() == text]
        assert labels and not any(label.get_parse_math() for label in labels)


def test_the_style_does_not_leak():
    before = dict(matplotlib.rcParams)
    plots.rankings({"A": [1]}).png()
    assert dict(matplotlib.rcParams) == before
