"""What shape a column has, and how to correct it."""
