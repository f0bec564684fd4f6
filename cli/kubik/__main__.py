"""`python -m kubik`."""

from kubik.commands.app import main

main()
