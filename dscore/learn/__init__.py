"""Trees, forests, feature selection and the curves that score a model."""
