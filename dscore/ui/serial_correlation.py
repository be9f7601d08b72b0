"""The switch for the option `serial`."""

from dscore.stats.serial_correlation import find_timeline
from dscore.ui.form import Form
from dscore.ui.text import literal


def allow_for_time(form: Form) -> bool:
    """Shown where the table has a time column, or a link has switched it off."""
    timeline = form.workspace.derive(find_timeline)
    if timeline is None and form.saved("serial") is not False:
        return True
    along = f" along '{timeline.name}'" if timeline else ""
    return form.flag(
        "serial",
        literal(f"Allow for serial correlation{along}"),
        True,
        help="Rows close in time are often alike, and then say less than their number suggests. "
        "This changes nothing unless they are.",
    )
