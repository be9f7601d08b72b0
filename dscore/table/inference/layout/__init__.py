"""Where a file's table is: its separator, and which rows are titles, names, data, totals or notes.

`features` and `totals` describe each row, `costs` prices each role, and the cheapest reading wins.
"""
