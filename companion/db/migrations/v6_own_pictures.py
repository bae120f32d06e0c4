"""Version 6: the pictures of a family's own cards. They lie here so that backups hold them."""

LAYOUT = """
    CREATE TABLE own_pictures (id TEXT PRIMARY KEY, jpeg BLOB NOT NULL);
"""
