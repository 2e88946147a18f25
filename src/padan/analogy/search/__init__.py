"""The exact search: from a corpus to all its analogies and clusters.

The two pairs of an analogy have one count difference, and so one difference of fingerprints. The
search therefore looks for fingerprint differences that repeat, and measures distances only for
the few pairs that have one. The modules, in the order of the work:

    1. Find the pairs whose difference repeats. An *item* here is a class of anagrams.
       slabs           cuts all the pairs of items into slabs, and the slabs into tasks
       repeated_keys   the kernel that searches a slab, by the steps of the next three
       slab_rows       goes through a slab's pairs
       filters         picks out the differences that may repeat
       partitions      cuts a large slab up for those filters
       common_keys     the kernel that takes their place when only large groups are wanted
       frequent        counts those, and keeps the ones that can make a cluster

       Or, where that is cheaper, look at far fewer pairs:
       pruning         explains why nothing is lost, and chooses between the two ways
       near_pairs      the first stage, which searches only the near pairs
       squares         the second stage, which adds the pairs that the first left out

    2. Sort those pairs into groups.
       groups          confirms their count differences, and measures their distances

    3. Turn each group into results.
       listing         its analogies
       analogy_matrix  which of its pairs form an analogy, for the next
       wide_matrix     the same for many pairs at once
       greedy          its clusters

    4. Do all this for each task.
       jobs            what one task does, and what it returns
       running         threads, Dask and checkpoints
       estimate        tells the user how long it will take
       collecting      puts the results in their final order
"""
