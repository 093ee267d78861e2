"""The shipped maps and their blueprints."""
