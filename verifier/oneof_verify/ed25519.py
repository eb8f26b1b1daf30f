"""The group of Ed25519 (12.1; RFC 8032, 5.1). It is for public values: its time depends on them."""

from typing import NamedTuple

P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
ROOT_OF_MINUS_ONE = pow(2, (P - 1) // 4, P)


class Point(NamedTuple):
    """The point `(x/z, y/z)`, where `t = x·y/z`."""

    x: int
    y: int
    z: int
    t: int


NEUTRAL = Point(0, 1, 1, 0)


def add(p: Point, q: Point) -> Point:
    """It holds for any two points, so it doubles too (RFC 8032, 5.1.4)."""
    a, b = (p.y - p.x) * (q.y - q.x) % P, (p.y + p.x) * (q.y + q.x) % P
    c, d = 2 * D * p.t * q.t % P, 2 * p.z * q.z % P
    e, f, g, h = b - a, d - c, d + c, b + a
    return Point(e * f % P, g * h % P, f * g % P, e * h % P)


def negate(point: Point) -> Point:
    return Point(-point.x % P, point.y, point.z, -point.t % P)


def multiply(scalar: int, point: Point) -> Point:
    total = NEUTRAL
    for digit in f"{scalar:b}":
        total = add(total, total)
        if digit == "1":
            total = add(total, point)
    return total


def encode(point: Point) -> bytes:
    """(RFC 8032, 5.1.2)"""
    inverse = pow(point.z, -1, P)
    x, y = point.x * inverse % P, point.y * inverse % P
    return (x % 2 << 255 | y).to_bytes(32, "little")


def decode(data: bytes) -> Point | None:
    """None unless these bytes are the canonical encoding of a point (RFC 8032, 5.1.3)."""
    y = int.from_bytes(data, "little") % (1 << 255) % P
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    candidates = (sign * root * factor % P for factor in (1, ROOT_OF_MINUS_ONE) for sign in (1, -1))
    points = (Point(x, y, 1, x * y % P) for x in candidates if x * x % P == square)
    return next((point for point in points if encode(point) == data), None)


def point_of(data: bytes) -> Point:
    """For bytes that are known to be a point."""
    point = decode(data)
    assert point is not None
    return point


BASE = point_of((4 * pow(5, -1, P) % P).to_bytes(32, "little"))


def is_usable(key: bytes) -> bool:
    """(12.1)"""
    point, neutral = decode(key), encode(NEUTRAL)
    return point is not None and key != neutral and encode(multiply(L, point)) == neutral
