"""Measures Callscope's speed and memory. docs/performance.md gives the method."""
