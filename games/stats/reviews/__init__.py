"""Stored reviews of Threes, and the accuracy and luck that are added up from them."""
