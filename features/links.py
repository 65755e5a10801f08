"""Where a URL or an @handle ends. Nothing inside one is a name."""

from jadwal.features.alphabet import LAST_CODE
from jadwal.features.compiled import Array, kernel
from jadwal.features.letters import ARABIC, DIGIT, INVISIBLE, LATIN, LINE_BREAK, MARK, SPACE

_DOT, _HYPHEN, _SLASH, _COLON, _AT, _UNDERSCORE, _W = map(ord, ".-/:@_w")
_LONGEST_HOST = 80
_COM, _NET, _ORG = (int.from_bytes(ending) for ending in (b".com", b".net", b".org"))


@kernel
def url_end(codes: Array, start: int, alphabet: Array) -> int:
    """Return the end of the URL or bare domain at `start`, or `start` if there is none."""
    end, dots, ending = start, 0, 0
    while end < min(len(codes), start + _LONGEST_HOST) and codes[end] < 128:
        kind = alphabet[codes[end]]["kind"]
        follows = end + 1 < len(codes) and codes[end + 1] < 128
        if codes[end] == _DOT and follows and alphabet[codes[end + 1]]["kind"] == LATIN:
            dots += 1
        elif kind != LATIN and kind != DIGIT and codes[end] != _HYPHEN:
            break
        ending = (ending << 8 | codes[end] | 0x20) & 0xFFFFFFFF
        end += 1
    scheme = end + 2 < len(codes) and codes[end] == _COLON and codes[end + 1] == _SLASH
    if scheme or (dots > 0 and end < len(codes) and codes[end] == _SLASH):
        while end < len(codes):
            kind = alphabet[min(codes[end], LAST_CODE)]["kind"]
            if kind in (SPACE, LINE_BREAK):
                break
            end += 1
        return end
    www = dots > 1 and codes[start] == _W and codes[start + 1] == _W
    return end if www or ending in (_COM, _NET, _ORG) else start


@kernel
def handle_end(codes: Array, start: int, alphabet: Array) -> int:
    """Return the end of the handle whose `@` is at `start`, or `start` if none follows."""
    end = start
    arabic = False
    for position in range(start + 1, len(codes)):
        code = codes[position]
        kind = alphabet[min(code, LAST_CODE)]["kind"]
        arabic = arabic or (kind == ARABIC and position == start + 1)
        if kind in (LATIN, DIGIT) or code == _UNDERSCORE or (arabic and kind in (ARABIC, MARK)):
            end = position + 1
        # A dot, hyphen or @ joins the parts of a Mastodon or Bluesky handle.
        elif position != end or not (code in (_DOT, _HYPHEN, _AT) or kind == INVISIBLE):
            break
    return end
