"""Adding from a backup or a record: `plan` works it out, `news` names it, and `service` does it.

"Ours" is what lies here, and "theirs" what has come. docs/hosting.md has the rules.
"""
