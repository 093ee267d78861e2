"""The trained knowledge that `falcon` starts from."""
