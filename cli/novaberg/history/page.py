"""A replay's result as one page that loads nothing."""

from importlib.resources import files
from typing import Any

from jinja2 import Environment

from novaberg_mesh.history.differences import Comparison, FieldChanges

PLOTTED_FIELDS = 24


def render_page(title: str, comparison: Comparison) -> str:
    template = (files(__package__) / "page.html.jinja").read_text("utf-8")
    summary = comparison.summary()
    plots = [
        {"name": name, **figures, **_plot(comparison.fields[name])}
        for name, figures in list(summary["fields"].items())[:PLOTTED_FIELDS]
    ]
    page = Environment(autoescape=True, trim_blocks=True).from_string(template)
    return page.render(title=title, summary=summary, plots=plots, turns=comparison.most_changed)


def _plot(changes: FieldChanges) -> dict[str, Any]:
    """Each changed turn as a point, with both axes scaled to 0–100 alike."""
    if not changes.points:
        return {}
    values = [value for point in changes.points for value in point]
    low, high = min(values), max(values)
    points = [
        [round(100 * (value - low) / (high - low), 1) for value in point]
        for point in changes.points
    ]
    return {"low": low, "high": high, "points": points}
