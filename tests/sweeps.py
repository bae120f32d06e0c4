"""Long sweeps: a few of their cases are in every run, and .ci/release runs the others."""

import pytest


def sampled(cases, *always):
    """Give the parameters for a sweep, of which only those in `always` are in every run."""
    assert all(each in cases for each in always)
    return [
        pytest.param(each, marks=() if each in always else pytest.mark.release) for each in cases
    ]
