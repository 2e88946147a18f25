"""The `padan` command. Each module parses options, calls a public function and prints.

To add a command, write a module with one function, and add a line to `_COMMANDS` in `main.py`.
Typer makes the options from the function's parameters, and the help from its docstring.

Every module here is imported whenever `padan` starts, even for `--help`. So whatever loads NumPy,
Numba or Rich is imported inside the function that needs it.

These modules are shared, and are no commands:

    options.py      the options that several commands have
    streams.py      choosing the format, opening the output, and skipping broken records
    paths.py        refusing an output that is an input, and wildcards on Windows
    startup.py      settings that make the process start faster
    collection.py   the input of `quotes`, `rewrite` and `entities`
    strings.py      the input of `project`, `generate` and `map`
"""
