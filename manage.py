#!/usr/bin/env python
"""The `reliability` command, under the name that Django's documentation uses."""

from reliability.cli import main

if __name__ == "__main__":
    main()
