from dscore.ui.shell import open_page

with open_page("report") as page:
    pass
