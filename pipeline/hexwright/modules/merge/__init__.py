"""The three-way merge of modules: what two sides changed in one base, put together.

The sides are called ours and theirs. Their changes are made to a copy of ours.
"""
