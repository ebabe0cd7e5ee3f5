"""The part that decides. Read it in this order.

cases      the rows: each one's class, score, weight and cluster
cells      add up the cases by class and decision: tp, fp, fn and tn, with their sums of weights
tally      the running total of those, at every threshold
measures   the table of ways to turn four counts into one number
goal       the search: the best value of a measure, within limits

The rest check what users pass (inputs, labels, groups, scale, notes, functions), hold it (sample),
and work on arrays (arrays, sorting).
"""
