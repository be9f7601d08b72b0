import dscore
from dscore.ui.charts.closer_look import CLOSER_LOOKS, show_closer_look
from dscore.ui.charts.options import show_chart
from dscore.ui.question_settings import settings_for
from dscore.ui.shell import open_page
from dscore.ui.tables.sections import TABLE_SECTIONS

# Each section's analyses, and what draws its widgets and its result.
SECTIONS = {
    "Chart": ([dscore.chart], show_chart),
    **TABLE_SECTIONS,
    "A closer look": (CLOSER_LOOKS, show_closer_look),
}

with open_page("charts") as page:
    section = page.form.sections({title: each[0] for title, each in SECTIONS.items()})
    settings_for(page.form, section)
    SECTIONS[section][1](page)
