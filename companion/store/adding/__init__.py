"""Adding from a backup what the live database lacks, with one module for each kind of thing.

`db` is the live database, and `backup` a checked and upgraded copy whose rows are not trusted.
"Ours" is what lies here, and "theirs" what lies in the backup.
"""
