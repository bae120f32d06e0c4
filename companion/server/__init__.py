"""The laptop as a host: uvicorn, the live stream, links for phones, and child processes."""
