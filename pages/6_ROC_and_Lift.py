from dscore.ui.shell import open_page

with open_page("curves") as page:
    pass
