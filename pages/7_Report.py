from dscore.ui.report.dashboard import show_dashboard, shows_dashboard
from dscore.ui.report.editor import show_editor
from dscore.ui.shell import open_page

if shows_dashboard():
    show_dashboard()
else:
    with open_page("report", needs_data=False) as page:
        show_editor(page)
