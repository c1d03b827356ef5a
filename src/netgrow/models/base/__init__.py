"""What the catalogue's models are built from."""
