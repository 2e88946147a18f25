"""Speed, memory and accuracy. Run each module from the root of the checkout with `python -m`."""
