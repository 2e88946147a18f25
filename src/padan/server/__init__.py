"""The explorer, and the HTTP API under it.

A short request is answered while the client waits. Anything longer is a job: the client starts it,
asks how far it has come, and then downloads its results.

    launch.py             `padan.serve`: opens the port and runs the application
    app.py                puts the application together
    guard.py              refuses other sites' pages, and too much at once
    messages.py           errors and notes as a client gets them
    pages.py              the explorer's files, most of which are in `assets`
    schemas.py            the requests and replies
    use_schemas.py        those for quotations, rewriting and entities
    immediate_routes.py   resolving, solving and converting at once
    use_routes.py         quotations, rewriting and entities at once
    form_routes.py        a table's columns and a text's words, with `form_schemas.py`
    job_routes.py         starting, following and cancelling jobs, and using their results
    job_queue.py          keeps the jobs, and starts a process for each
    job_protocol.py       what the server and that process tell each other
    job_process.py        that process
    job_input.py          reading its uploads
    job_search.py         finding its clusters
    job_kinds.py          the work of each kind of job
"""
