from dscore.ui.shell import open_page

with open_page("trees") as page:
    pass
