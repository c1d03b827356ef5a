"""The framework that joins the models: schemes, their consistency, and paths of growth."""
