"""One-file reports. Python prepares the data of a view, and the scripts in `assets` draw it."""
