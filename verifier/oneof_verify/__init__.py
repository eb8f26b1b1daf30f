"""A verifier of oneof's signatures that shares nothing with the program but docs/spec.md.

Numbers in parentheses are sections of that page. Start reading at `verify.py`.
"""
