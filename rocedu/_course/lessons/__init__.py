"""A folder for each notebook, named after it, with its explorers, exercises and questions.

The explorers share `thresholds`, the exercises share `cases`, and the questions `asking`.
"""
