"""AES in counter mode, straight from the OpenSSL that `hashlib` has loaded.

A proof of suite 1 needs 200,000 AES keys. Debian's `cryptography` spends about 15 microseconds in
Python on setting up each one, which would be most of the time that these tests take. They give the
verifier this function instead, and test_vectors.py checks that the two agree.
"""

import _hashlib
import ctypes

# A Python that has `_hashlib` built in has OpenSSL's functions in the program itself.
OPENSSL = ctypes.PyDLL(getattr(_hashlib, "__file__", None))
OPENSSL.EVP_CIPHER_CTX_new.restype = OPENSSL.EVP_aes_256_ctr.restype = ctypes.c_void_p
start, update = OPENSSL.EVP_EncryptInit_ex, OPENSSL.EVP_EncryptUpdate

# Converted once, as `ctypes` would otherwise do it in every call.
CONTEXT = ctypes.c_void_p.from_param(OPENSSL.EVP_CIPHER_CTX_new())
CAPACITY = 1 << 20
OUTPUT = ctypes.create_string_buffer(CAPACITY)
TO_OUTPUT, WRITTEN = ctypes.byref(OUTPUT), ctypes.byref(ctypes.c_int())
assert start(CONTEXT, ctypes.c_void_p(OPENSSL.EVP_aes_256_ctr()), None, None, None)


def aes_ctr(key, first_block, data):
    length = len(data)
    assert len(key) == 32 and len(first_block) == 16 and length <= CAPACITY
    assert start(CONTEXT, None, None, key, first_block)
    assert update(CONTEXT, TO_OUTPUT, WRITTEN, data, length)
    return OUTPUT[:length]
