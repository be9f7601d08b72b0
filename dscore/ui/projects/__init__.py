"""The widgets for projects: the sidebar's list, its dialogs, and replacing the data."""
