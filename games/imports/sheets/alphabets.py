"""The letters of each language that an old code page may hold, and where they seldom stand."""

# ruff: noqa: RUF001
import re
from typing import NamedTuple

#: Nothing but accented letters, or a consonant where a vowel is wanted.
NOWHERE_LATIN = r"[^a-z]{5}|^[^a-z]{3,}$|[bcdfghjkmnpstvwz][šžćčźśđ]([bcdfghjklmnprstvwz]|$)"


class Alphabet(NamedTuple):
    word: re.Pattern[str]
    unusual: re.Pattern[str]


def _own(letters: str, unusual: str) -> Alphabet:
    return Alphabet(re.compile(f"[{letters}]+"), re.compile(unusual))


def _latin(accented: str, unusual: str) -> Alphabet:
    return _own(f"a-z{accented}", f"{unusual}|{NOWHERE_LATIN}")


ALPHABETS = {
    "French": _latin(
        "àâçéèêëîïôùûüÿœ",
        r"è(?![^aeiouy]{1,2}[eè]|s$|[gq]ue)|^è|ç(?![aou])|(?<![aeoué])[ëï]|[àùÿ]|û(?![clnrt])"
        r"|[âêîô]([aeiouy]|$)|[aeiou][âê]|[kw].*[âèêîôû]|[âèêîôû].*[kw]|û.*[as]$|î(?![nlmt])"
        r"|œ(?![uidl])",
    ),
    "German": _latin("äöüßé", r"^ß|[^aeiouäöüy]ß"),
    "Dutch": _latin("éëïöü", r"(?<![aeiou])[ëï]"),
    "Spanish": _latin("áéíóúñü", r"(?<![aeiouáéíóú])ñ|ñ(?![aeiouáéíóú])|[áéíóú].*[áéíóú]"),
    "Catalan": _latin(
        "àçéèíïòóúü", r"ç(?![aouà]|$)|^[èò]|[aeo][èò]|[èò][aeou]|[àèò].*[àéèíòóúk]|k.*[àèò]"
    ),
    "Portuguese": _latin(
        "áàâãçéêíóôõú", r"õ(?!e)|ã(?![oe]|s?$)|ç(?![aouãõáó])|à|â(?![mn])|ê(?![mnsd]|$)|^[ãê]"
    ),
    "Italian": _latin("àèéìòù", r"[àèéìòù](?!$)|[jkwy].*[àèìòù]|[ai]è"),
    "Danish": _latin("æøåé", r"[aeiou][æø]|[æø][aouáí]|æ$|^ø[^dilnrsvy]|[pt]øe|[cz].*[æø]"),
    "Swedish": _latin("åäöé", r"[aeiou]å"),
    "Icelandic": _latin(
        "áðéíóúýþæö",
        r"^ð|ð[kpt]|(?<=.)þ(?![óáúr])|(?<!n)ý$|ý.*ý|[cwz]|[^aeiouyáéíóúýæörfg]ð|ý[aeiou]"
        r"|[aeiou]æ|æ$",
    ),
    "Faroese": _latin(
        "áðíóúýæø",
        r"^ð|ð[kpt]|ý|[cwz]|[aeiouáíóú]ø|ø[aeiouáíóú]|[^aeiouyáíóúæør]ð|æ$|ø.*[áí]|[áí].*ø",
    ),
    "Irish": _latin("áéíóú", r"[jkqwxyz]"),
    "Albanian": _latin("çë", r"ç$|ç[^aeiouë]"),
    "Estonian": _latin("õäöüšž", r"õ$|[cqwxyz]|[aeiou]õ"),
    "Czech": _latin(
        "áčďéěíňóřšťúůýž", r"cý|(?<![bdfmnptv])ě|[jlrs]ř|ř[jlrn]|^[ěůý]|[aeiou][ůýě]|ň[eií]"
    ),
    "Slovak": _latin("áäčďéíĺľňóôŕšťúýž", r"[ĺŕ]|cý|(?<![bmpv])ä|[aeiou][ýô]|[ňľďť][eií]"),
    "Polish": _latin("ąćęłńóśźż", r"^[ąęń]|[ńśćź][aeiouyąęó]|[aeou][ąę]|[vqx]|łi|[ąę][aeiouy]"),
    "Hungarian": _latin("áéíóöőúüű", r"[őű][aeiou]|[aeiou][őű]"),
    "Croatian": _latin("čćđšž", r"[qwxy]"),
    "Romanian": _latin("ăâîşţ", r"[kqwy]|.î|â$|^â"),
    "Turkish": _latin("çğıöşüâ", r"^ğ|[qwx]|[aeiouıöü]ı|ı[aeiouıöü]|[^aeiouıöüâ]ğ|â(?![hlmnrz])"),
    "Lithuanian": _latin("ąčęėįšųūž", r"[ąęįų]|[qwx]|č[^aeiuyė]|č$|[aeiou]ū"),
    "Latvian": _latin("āčēģīķļņšūž", r"[qwxy]|[aeiou][āēīū]|[āēīū][aeiouāēīū]|č$"),
    "Russian": _own(
        "а-яёієїґўђјљњћџ",
        r"^[ьъы]|[аеиоуыэюяьъй][ьъы]|[^аеёиоуыэюяієї]й|^й[^ое]|[^аеёиоуыэюяієїъьр]{5}|ъ$"
        r"|^[^аеёиоуыэюяієїър]{2,}$|[^аеиоу]э|[жчшщ][ыюя]|[аеиоуыэюя]{4}|щ[^аеиуьё]",
    ),
    "Greek": _own(
        "α-ωάέήίόύώϊϋΐΰς",
        r"ς(?!$)|[άέήίόύώ].*[άέήίόύώ]|[βγδζθκμξπτφχψ]$|[^αεηιουωάέήίόύώϊΐ]{4}|^[ϊϋΐΰ]|[ΐΰϋ]"
        r"|^[^άέήίόύώ]{4,}$",
    ),
    "Hebrew": _own("א-ת", r"[ךםןףץ](?!$)|[כמנצ]$"),
    "Arabic": _own("ء-يپچژگکی", r"[ةى](?!$)|^[ءؤئة]|.[إآ]|ـ"),
}


class Ideographs(NamedTuple):
    """A language's everyday characters come first in its own code page."""

    codec: str
    first: int
    last: int
    #: How its commonest names begin.
    initials: str


IDEOGRAPHS = {
    "Japanese": Ideographs(
        "cp932",
        0x8140,
        0x9872,
        "佐鈴高田伊渡山中小加吉松井木林斎清森池橋阿石前藤後近村遠青坂福太西岡三原長谷大川上内宮"
        "一健翔直裕美花陽真和智明千春京香里優",
    ),
    "Chinese": Ideographs(
        "gb2312", 0xB0A1, 0xD7F9, "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾"
    ),
    "Taiwanese": Ideographs(
        "big5", 0xA440, 0xC67E, "陳林黃張李王吳劉蔡楊許鄭謝洪郭邱曾廖賴徐周葉蘇莊呂江何蕭羅高"
    ),
    "Korean": Ideographs(
        "euc_kr", 0xB0A1, 0xC8FE, "김이박최정강조윤장임한오서신권황안송전홍유고문양손배백허남심노하"
    ),
}
