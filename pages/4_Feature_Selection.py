from dscore.ui.shell import open_page

with open_page("selection") as page:
    pass
