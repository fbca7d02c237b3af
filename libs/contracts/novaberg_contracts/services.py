"""The services of the mesh. Each is the package `novaberg_<name>`."""

SERVICES = (
    "gateway",
    "perception",
    "ei_calc",
    "sachlage",
    "fakten",
    "timeline",
    "gedaechtnis",
    "auftraege",
    "responder",
)
