"""Rosters and results from spreadsheets.

A file becomes rows (`files`), each column gets a role (`columns`), and the rows become members
(`rosters`) or matches (`tables`, `plans`, `results`). Whatever has two readings is a question
(`sheets`), which the preview and the commands' flags both answer.
"""
