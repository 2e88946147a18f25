"""The learned resolver: precise rules first, then passes that rank candidate chains."""
