"""What an approximate index gives up, and what it gets for it."""

from collections.abc import Mapping

import pandas as pd

from lib.language import _
from lib.plots.charts import use_log_x
from lib.plots.figure import Plot, add_chart, add_key
from lib.plots.style import INK, Style, series_style, styled


@styled
def recall_and_work(sweeps: Mapping[str, pd.DataFrame], title: str, exact: int) -> Plot:
    """Recall against distances computed, for tables with a row for each setting.

    Each table has the columns `recall` and `distances`. `exact` is the work of exact search.

    >>> table = pd.DataFrame({"recall": [0.5, 0.9], "distances": [10, 40]}, index=[1, 4])
    >>> recall_and_work({"IVF": table}, "Tiny", exact=100).alt
    'Tiny. IVF goes from recall 0.50 with 10 distances to 0.90 with 40. Exact search needs 100.'
    """
    words = [
        _(
            "{name} goes from recall {first:.2f} with {least:,.0f} distances to {last:.2f} with "
            "{most:,.0f}."
        ).format(
            name=name,
            first=t.recall.iloc[0],
            least=t.distances.iloc[0],
            last=t.recall.iloc[-1],
            most=t.distances.iloc[-1],
        )
        for name, t in sweeps.items()
    ]
    words.append(_("Exact search needs {exact:,}.").format(exact=exact))
    plot = Plot(4.0, title, " ".join(words))
    axes = add_chart(plot, "Distances computed per query (log scale)", "ANN recall")
    for position, (name, table) in enumerate(sweeps.items()):
        axes.plot(table.distances, table.recall, label=name, **series_style(position))
        for setting, row in table.iterrows() if len(sweeps) == 1 else ():
            point = (row.distances, row.recall)
            axes.annotate(str(setting), point, (-3, 7), textcoords="offset points", ha="right")
    axes.axvline(exact, color=INK, linestyle=":", linewidth=1.2)
    side: Style = {"rotation": 90, "ha": "right", "transform": axes.get_xaxis_transform()}
    axes.text(exact * 0.97, 0.05, "exact search", **side)
    use_log_x(axes)
    lowest = min(table.recall.min() for table in sweeps.values())
    axes.set_ylim(max(lowest - 0.1, 0), 1 + (1.1 - lowest) * 0.12)
    axes.set_yticks([tick for tick in axes.get_yticks() if axes.get_ylim()[0] <= tick <= 1.001])
    axes.grid(axis="y")
    setting_name = next(iter(sweeps.values())).index.name
    heading = f"numbers are {setting_name}" if len(sweeps) == 1 else None
    add_key(axes, loc="lower right", bbox_to_anchor=(0.88, 0), title=heading)
    return plot
