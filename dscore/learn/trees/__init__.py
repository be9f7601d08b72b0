"""Decision trees and random forests."""

__all__: list[str] = []
