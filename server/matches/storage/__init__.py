"""Events, the projections that follow from them, and the one way in which both are written."""
