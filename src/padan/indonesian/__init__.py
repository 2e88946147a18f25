"""What the encoder resolvers know about Indonesian, beyond the front end in `padan.text`."""
