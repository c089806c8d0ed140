"""What the sheets say, in English and Japanese."""

from dwevo._drawing.figures import JAPANESE_FONTS, can_draw
from dwevo._support.arguments import one_of
from dwevo._support.errors import BadInput

Words = dict[str, str]
LANGUAGES = ("en", "ja")
_WORDS = {
    "top": ("top", "上"),
    "bottom": ("bottom", "下"),
    "front": ("front", "前"),
    "back": ("back", "後"),
    "right": ("right", "右"),
    "left": ("left", "左"),
    "nets": (
        "Cut the solid lines, fold the dashed ones with the print outside, "
        "and glue the grey tabs inside.",
        "実線で切り、印刷面が外側になるように破線で折って、灰色ののりしろを内側に貼ります。",
    ),
    "stickers": (
        "Stick on top and front first. Then look at the front: right goes on your right.\n"
        "A swap gives the mirror image.",
        "先に「上」と「前」を貼ります。「前」を正面に見て、右手側に「右」を貼ってください。\n"
        "左右を逆にすると鏡像になります。",
    ),
    "ruler": ("Print at 100%: this ruler is {} mm long.", "倍率100%で印刷（この目盛りが{} mm）"),
    "key": ("Which die is this?", "このダイスはどれ？"),
    "key help": (
        "Find its numbers, and then the row that is true of it. In a net, opposite faces have one "
        "colour.\nA whole set ticks every box once. A box ticked twice means that a die was made "
        "wrongly.",
        "目の組み合わせを探し、当てはまる行を選びます。展開図では、向かい合う面が同じ色です。\n"
        "全部の枠に1回ずつ印が付けば完成です。同じ枠に2回付いたら、どちらかが作り間違いです。",
    ),
    "provisional": (
        "The letters are provisional, and may differ from the authors' pictures. Ids never change.",
        "文字の割り当ては仮のもので、作者の図とは違うかもしれません。ID は変わりません。",
    ),
    "letters by": ("The letters are those of {}.", "文字の割り当ては {} によるものです。"),
    "only": ("The only one", "この1種類だけ"),
    "opposite": ("Opposite the {}: {}", "{}の向かいは {}"),
    "opposite several": ("Opposite the {}s: {}", "{}の向かいは {}"),
    "comma": (", ", "、"),
    "and": (" and ", "、"),
    "hold": ("Hold {top} on top, {front} in front:", "{top}を上、{front}を前にすると"),
    "hold in full": (
        "Hold {top} on top, {bottom} under, {front} in front:",
        "{top}を上、{bottom}を下、{front}を前にすると",
    ),
    "at right": ("a {} is on your right", "{}は自分から見て右"),
    "at left": ("a {} is on your left", "{}は自分から見て左"),
    "at back": ("a {} is at the back", "{}は後ろ"),
}


def sheet_words(language: str) -> Words:
    """Return the words of one language, if the installed fonts can draw them."""
    column = LANGUAGES.index(one_of(language, "language", LANGUAGES))
    words = {key: forms[column] for key, forms in _WORDS.items()}
    if not all(map(can_draw, words.values())):
        fonts = ", ".join(JAPANESE_FONTS)
        raise BadInput(
            f"no font that matplotlib knows can draw Japanese; install one of "
            f"{fonts} (on Debian, fonts-noto-cjk), and delete the fontlist "
            "file in matplotlib's cache folder"
        )
    return words
