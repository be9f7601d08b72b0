from dscore.ui.shell import open_page

with open_page("describe") as page:
    pass
