"""Stands in for a plotting library."""
