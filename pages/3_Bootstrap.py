from dscore.ui.shell import open_page

with open_page("bootstrap") as page:
    pass
