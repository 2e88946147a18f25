"""The `padan` command. Each module parses options, calls a public function and prints."""
