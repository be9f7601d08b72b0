"""Decision trees and random forests."""

from dscore.learn.trees.models import Model, fit_forest, fit_tree

__all__ = ["Model", "fit_forest", "fit_tree"]
