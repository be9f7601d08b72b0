"""What is in a table."""
