"""Files as people save them, read into tables."""

from dscore.table.reading.files import read_file, read_table
from dscore.table.reading.report import Reading, ReadingWarning

__all__ = ["Reading", "ReadingWarning", "read_file", "read_table"]
