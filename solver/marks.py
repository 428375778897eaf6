"""The characters of a written board."""

from string import ascii_letters

EMPTY, HOLE, BRIDGE, START, END = ".#+SE"
BLANKS = frozenset("_-*?·•∙⋅・□\N{EN DASH}\N{EM DASH}")  # what people write for `EMPTY`

# Letters that no terminal draws wide and that look like no Latin letter come first.
_NARROW = ascii_letters.swapcase() + "αβγδεζηθλμξπστφψωΓΔΘΛΞΠΣΦΨΩБДЖЗИЛЦЧШЩЭЮЯ"
_IDEOGRAPHS = range(0x4E00, 0xA000)  # enough for a pair on every two cells of the largest board
_MORE_IDEOGRAPHS = range(0x20000, 0x2A6E0)


def pair_mark(index: int) -> str:
    """A printable character that no other index gets: A to Z, a to z, then other scripts."""
    for alphabet in (_NARROW, _IDEOGRAPHS):
        if index < len(alphabet):
            mark = alphabet[index]
            return mark if isinstance(mark, str) else chr(mark)
        index -= len(alphabet)
    return chr(_MORE_IDEOGRAPHS[index])
