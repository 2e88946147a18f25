"""What long work needs from the machine. Nothing here knows of analogy or coreference.

workers.py        running tasks in threads or processes
distributed.py    running them on a Dask cluster
checkpoints.py    saving their results, so that a killed run can go on
spill.py          moving results to the disk when they outgrow memory
output.py         writing a file whole or not at all
lifetime.py       ending on a signal, or with the parent process
progress.py       a progress bar
cache.py          the folder for what can be built again
"""
