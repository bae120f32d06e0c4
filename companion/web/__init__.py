"""The Flask app: access, forms, one thin blueprint for each area, and the wording of events."""
