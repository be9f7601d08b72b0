"""Reading files, the kinds of columns, preparation steps and samples."""
