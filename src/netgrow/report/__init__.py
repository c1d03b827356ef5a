"""The whole analysis, assembled for a reader."""
