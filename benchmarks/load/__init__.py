"""Many visitors on one server."""
