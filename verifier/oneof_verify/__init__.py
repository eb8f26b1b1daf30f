"""A verifier of oneof's signatures that shares nothing with the program but its specification.

Numbers in parentheses are sections of docs/spec.md, or after "vole" of docs/vole-spec.md. Start
reading at `verify.py`.
"""
