"""From a user's files to the clusters that a job works on.

A search can take long, so users save its clusters and go on from that file. Most jobs therefore
take either a corpus or saved clusters. The commands, the server and Python all come here for that.

    reader.py      the options that say how to read a corpus
    source.py      `read_source`: a corpus or saved clusters, whichever a file holds
    selection.py   `select_clusters`: choosing clusters by size, id or label
    advice.py      what to try when there are no clusters
    space.py       `read_space`: the feature space of a cluster file
    grids.py       grids from any file that can give them
"""
