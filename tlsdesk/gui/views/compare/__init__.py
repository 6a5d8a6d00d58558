"""Try methods against the ground truth."""
