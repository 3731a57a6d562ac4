"""What code can promise, with the instances that make each promise hard to keep."""
