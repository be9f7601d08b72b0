"""The sections of the Feature Selection page."""
