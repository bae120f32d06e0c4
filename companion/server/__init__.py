"""Serving the app: uvicorn, the live stream and shutdown."""
