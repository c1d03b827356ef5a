"""The command line: thin wrappers on the Python verbs."""
