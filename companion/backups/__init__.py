"""Making and restoring backups, adding from one, and Recently deleted."""
