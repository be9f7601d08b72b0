"""Preparation steps: each turns a table into a table, and leaves the one it is given unchanged."""
