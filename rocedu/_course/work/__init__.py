"""What a learner has done, and where it is kept.

records  a verdict or a quiz's answers as data, and how two copies of one are merged
journal  the hidden file beside the notebooks, which gets each record at once
older    the records of a cell that shows a result, but holds no data on it
handins  whose records are whose, in a folder or a zip
"""
