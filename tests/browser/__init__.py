"""Tests in real browsers. As a package, they can share one Chromium."""
