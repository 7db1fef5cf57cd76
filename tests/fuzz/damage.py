"""Turn a fuzzer's bytes into edits of a container, and make its checksum right again."""

import copy
import ctypes
import itertools
import math
import struct
import weakref

from simsearch.files import storage

EDIT = struct.Struct("<BBHH")  # which part, how, where, what
NUMBERS = [0, 1, -1, 2, 31, 32, 63, 64, 255, 256, 65535, 65536, 2**31 - 1, 2**31, 2**32 - 1, 2**63, 10**400]
VALUES = [*NUMBERS, 0.5, 1e30, -1e30, math.inf, math.nan, None, True, "", "x", "ko", "\ud800", [], [0], {}]
AWKWARD = [-1, 10**400, math.nan, None, "\ud800", []]
WORDS = [b"\0\0\0\0", b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", b"\0\0\xc0\x7f", b"\0\0\x80\x7f", b"\1\0\0\0"]


def damaged(kind, contents, data):
    """`data` is a fuzzer's bytes or, from a test, the whole new `meta`."""
    if isinstance(data, dict):
        return storage.pack(kind, data, contents.sections)
    meta = copy.deepcopy(contents.meta)
    sections = {name: bytearray(section) for name, section in contents.sections.items()}
    for part, how, where, what in EDIT.iter_unpack(data[: len(data) - len(data) % EDIT.size]):
        if part % 4 == 0 or not sections:
            _edit_meta(meta, how, where, what)
        else:
            _edit_section(list(sections.values())[part // 4 % len(sections)], how, where, what)
    return storage.pack(kind, meta, sections)


def variants(value):
    """Copies of a header with one field dropped or replaced. Of a list's items, only the first is tried."""
    if isinstance(value, dict):
        for key, field in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            for new in itertools.chain(AWKWARD, variants(field)):
                yield value | {key: new}
    elif isinstance(value, list) and value:
        yield value[1:]
        for new in itertools.chain(AWKWARD, variants(value[0])):
            yield [new, *value[1:]]


def _edit_meta(meta, how, where, what):
    holder, key = None, None
    value = meta
    for _ in range(1 + how // 4 % 6):
        if not value or not isinstance(value, dict | list):
            break
        where, choice = divmod(where, len(value))
        holder, key = value, list(value)[choice] if isinstance(value, dict) else choice
        value = holder[key]
    if holder is None:
        return
    if how % 4 == 0:
        del holder[key]
    elif how % 4 == 1 and isinstance(value, str | list) and len(value) < 1000:
        holder[key] = (value * 8)[: what % 600]
    elif how % 4 == 1 and isinstance(value, int):
        holder[key] = value + what % 129 - 64
    else:
        holder[key] = copy.deepcopy(VALUES[what % len(VALUES)])


def _edit_section(section, how, where, what):
    at = (where + 65536 * (how // 8)) % (len(section) or 1)
    match how % 8:
        case 0:
            del section[at:]
        case 1:
            section[at : at + what] = bytes([what % 256]) * len(section[at : at + what])
        case 2 | 3:
            section[at - at % 4 : at - at % 4 + 4] = WORDS[what % len(WORDS)]
        case 4:
            section[at : at + 2] = what.to_bytes(2, "little")
        case _:
            section[at : at + 1] = bytes([what % 256])


def isolate_sections():
    """Give each section a heap block of its own. AddressSanitizer sees no overrun inside a mapped file."""
    libc, unpack = ctypes.CDLL(None), storage.unpack

    def on_heap(section):
        address = ctypes.c_void_p()
        if libc.posix_memalign(ctypes.byref(address), storage.ALIGNMENT, ctypes.c_size_t(len(section))):
            raise MemoryError
        block = (ctypes.c_ubyte * len(section)).from_address(address.value)
        weakref.finalize(block, libc.free, address)
        view = memoryview(block).cast("B")
        view[:] = section
        return view.toreadonly()

    def unpack_apart(*arguments):
        contents = unpack(*arguments)
        sections = {name: on_heap(part) if part else part for name, part in contents.sections.items()}
        return contents._replace(sections=sections)

    storage.unpack = unpack_apart
