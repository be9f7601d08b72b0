from dscore.ui.shell import open_page

with open_page("hypothesis") as page:
    pass
