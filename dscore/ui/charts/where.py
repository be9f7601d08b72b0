"""The widget for the option `where`."""

from dscore.ui.form import Form

_HELP = """
A condition for this result alone. The project's table does not change.
Put a name with spaces in backticks, and text in quotes.

- `age >= 18 and region in ("north", "east")`
- `` `body mass` > 4000 ``
- `year(joined) = 2024`, `not missing(income)`
"""


def ask_where(form: Form) -> str | None:
    typed = form.text("where", "Only rows where", help=_HELP)
    return typed if typed.strip() else None
