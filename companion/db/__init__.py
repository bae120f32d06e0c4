"""The database: its file, transactions and migrations, and what every feature stores alike."""
