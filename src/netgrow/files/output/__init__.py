"""What is written, in each format, and how a file comes to appear whole."""
