"""Relations between sums that hold because they hold of each term."""
