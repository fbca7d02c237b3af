"""Writes the files that exist once for each service. Run `python -m deploy.generate`."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, Template

from novaberg_contracts.services import SERVICES

FOLDER = Path(__file__).parent
MEMORY = dict.fromkeys(SERVICES, ("150Mi", "320Mi")) | dict.fromkeys(
    ("perception", "sachlage", "gedaechtnis"), ("512Mi", "1Gi")
)
"""Request and limit. Three services load a model."""
GRID_WIDTH = 24


@dataclass(frozen=True)
class Panel:
    title: str
    queries: dict[str, str]
    """By legend. `{OWN}` selects the dashboard's service."""
    unit: str = "short"
    colours: tuple[str, str] | None = None
    """Below 1 and from 1 on. A panel with colours shows one number, and any other a curve."""


def _rate(metric: str, by: str = "service") -> str:
    return f"sum by ({by}) (rate(novaberg_{metric}{{OWN}}[$__rate_interval]))"


def _quantile(share: float, by: str = "le") -> str:
    return f"histogram_quantile({share}, {_rate('handler_seconds_bucket', by)})"


# Every replica reports the backlog of its whole service, hence `max`.
_LAG = "max(novaberg_lag_events{OWN})"
_OUTBOX = "max(novaberg_outbox_events{OWN})"
_FAULTY = ("green", "red")
NUMBERS = (
    Panel("Ready replicas", {"": "sum(novaberg_ready{OWN})"}, colours=("red", "green")),
    Panel("Dead letters", {"": "max(novaberg_dead_letters{OWN})"}, colours=_FAULTY),
    Panel("Replicas whose model fails", {"": "sum(novaberg_model_failing{OWN})"}, colours=_FAULTY),
    Panel("Since the last start", {"": "min(novaberg_uptime_seconds{OWN})"}, "s", ("text", "text")),
)
CURVES = (
    Panel("Runs a second", {"{{handler}}": _rate("handler_seconds_count", "handler")}, "ops"),
    Panel("Latency", {f"p{p}": _quantile(p / 100) for p in (50, 95, 99)}, "s"),
    Panel("Latency by handler, p95", {"{{handler}}": _quantile(0.95, "le, handler")}, "s"),
    Panel("Waiting events", {"consumer lag": _LAG, "outbox": _OUTBOX}),
    Panel(
        "Trouble a second",
        {
            "errors": _rate("errors_total"),
            "redeliveries": _rate("redeliveries_total"),
            "model fallbacks": _rate("model_fallbacks_total"),
        },
        "ops",
    ),
    Panel("Memory", {"{{replica}}": "max by (replica) (novaberg_memory_bytes{OWN})"}, "bytes"),
)


def dashboard(service: str) -> dict[str, Any]:
    placed = [*_laid_out(NUMBERS, 4, height=4, top=0), *_laid_out(CURVES, 2, height=8, top=4)]
    source = {"name": "source", "label": "Source", "type": "datasource", "query": "prometheus"}
    return {
        "uid": f"novaberg-{service}",
        "title": f"Novaberg: {service}",
        "tags": ["novaberg"],
        "schemaVersion": 39,
        "refresh": "30s",
        "time": {"from": "now-1h", "to": "now"},
        "links": [{"type": "dashboards", "tags": ["novaberg"], "keepTime": True}],
        "templating": {"list": [source]},
        "panels": [
            {"id": number, **_panel(panel, service), "gridPos": place}
            for number, (panel, place) in enumerate(placed, start=1)
        ],
    }


def _laid_out(
    panels: tuple[Panel, ...], columns: int, height: int, top: int
) -> list[tuple[Panel, dict[str, int]]]:
    width = GRID_WIDTH // columns
    return [
        (
            each,
            {"x": n % columns * width, "y": top + n // columns * height, "w": width, "h": height},
        )
        for n, each in enumerate(panels)
    ]


def _panel(panel: Panel, service: str) -> dict[str, Any]:
    defaults: dict[str, Any] = {"unit": panel.unit, "min": 0}
    if panel.colours:
        steps = [{"color": c, "value": v} for c, v in zip(panel.colours, (None, 1), strict=True)]
        defaults["thresholds"] = {"mode": "absolute", "steps": steps}
    return {
        "title": panel.title,
        "type": "stat" if panel.colours else "timeseries",
        "datasource": {"type": "prometheus", "uid": "${source}"},
        "fieldConfig": {"defaults": defaults},
        "targets": [
            {
                "refId": chr(ord("A") + number),
                "expr": query.replace("{OWN}", f'{{service="{service}"}}'),
                "legendFormat": legend,
                # Over a range, a service that has gone would keep showing its last number.
                "instant": panel.colours is not None,
            }
            for number, (legend, query) in enumerate(panel.queries.items())
        ],
    }


def generated() -> dict[Path, str]:
    source = (FOLDER / "kubernetes" / "workloads.yaml.jinja").read_text()
    workloads = Template(source, trim_blocks=True, undefined=StrictUndefined).render(memory=MEMORY)
    dashboards = FOLDER / "grafana" / "dashboards"
    return {
        FOLDER / "kubernetes" / "workloads.yaml": workloads,
        **{dashboards / f"{s}.json": json.dumps(dashboard(s), indent=1) + "\n" for s in SERVICES},
    }


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content)
