"""`python -m sushigo` is the `sushigo` command."""

from sushigo.cli import main

if __name__ == "__main__":
    main()
