"""The Report page: editing a report, its downloads, and the dashboard that its link opens."""
