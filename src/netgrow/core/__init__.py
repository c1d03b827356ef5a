"""The bottom layer: histories, and the values every other layer shares."""
