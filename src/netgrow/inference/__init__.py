"""Inference: which rule or model grew a history, and with what parameters."""
