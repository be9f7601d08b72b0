"""The changes that a user can make to any figure, each made on its spec."""
