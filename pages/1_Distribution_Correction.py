from dscore.ui.shell import open_page

with open_page("correction") as page:
    pass
