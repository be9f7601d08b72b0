"""Every guess about a file or a column. Pages, cautions and splitters use these and make none."""
