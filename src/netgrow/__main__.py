"""Run the command line as ``python -m netgrow``."""

from netgrow.cli.main import main

main()
