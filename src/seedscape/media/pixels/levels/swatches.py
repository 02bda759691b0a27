"""The ramps that pixel artists give each kind of ground, from ink to light.

A small palette seldom has a colour near the land's own, and its nearest is often of the wrong kind,
as peach is for sand. So each role has a few ways of being painted, and takes the one that a palette
can best match. A step repeats where ground should be calm.
"""

SWATCHES = {
    "fresh": ("344 463 396 6b3 9e5 9e5", "354 586 2b7 9d6 cd7 cd7", "363 483 594 7b4 ac5 dd9"),
    "lush": (
        "344 463 396 6b3 9e5 9e5",
        "155 296 296 2b7 9d6 cd7",
        "243 254 265 385 5a6 9d6",
        "243 363 473 594 7b5 9c6",
    ),
    "olive": ("343 463 463 894 da6 da6", "432 663 663 aa4 cd7 cd7"),
    "straw": (
        "542 873 894 da6 ec9 ff3",
        "432 663 aa4 cd7 ff8 ff8",
        "943 b64 aa4 fb5 fc7 fe9",
        "653 984 aa4 cb5 dc7 ed9",
        "843 b72 d94 ec7 eda eda",
    ),
    "sand": ("853 da6 da6 ec9 eda eda", "c63 d95 d95 fb5 fb5 fca", "964 ca6 db7 ec8 fea ffc"),
    "path": (
        "633 853 b85 da6 ec9 ec9",
        "423 656 966 a97 bb9 bb9",
        "322 432 643 864 a86 ca7",
        "533 744 a75 c97 db9 eda",
    ),
    "warm-path": (
        "633 853 b85 da6 ec9 ec9",
        "622 943 c63 d95 fb5 fb5",
        "322 432 643 864 a86 ca7",
        "533 744 a75 c97 db9 eda",
    ),
    "sandy-path": ("633 853 b85 da6 ec9 ec9", "943 c63 c63 d95 fb5 fb5"),
    "red-path": ("423 633 633 853 da6 da6", "622 943 c63 d95 fb5 fb5", "533 743 853 a75 c97 db9"),
    "soil": ("423 423 423 633 853 853", "323 622 622 943 c63 c63"),
    "mud": ("343 542 542 873 894 da6", "323 432 432 663 aa4 a97"),
    "gravel": ("555 666 888 9ab cdf cdf", "656 778 778 9ab cdd cdd", "344 555 666 888 9ab 9ab"),
    "tundra": ("555 888 894 9ab cdf cdf", "354 586 586 9a8 bb9 bb9"),
    "snow": ("9ab cdf cdf fff fff fff", "49e 8df 8df fff fff fff"),
    "packed-snow": ("888 9ab 9ab cdf fff fff", "656 656 966 a97 fff fff"),
    "water": ("337 56d 56d 69f 6cd cdf", "447 46b 46b 49e 8df 8df"),
    "deep-water": ("337 337 56d 56d 69f 69f", "335 447 46b 46b 49e 49e", "224 236 258 258 38b 5ad"),
    "marsh-water": ("223 337 337 368 396 6cd", "056 056 056 089 0ba 8fe"),
    "deep-marsh-water": ("223 223 223 337 368 368", "333 333 056 056 089 089"),
    "earth": (
        "223 423 633 853 853 da6",
        "323 423 622 943 c63 d95",
        "322 533 744 a75 c97 db9",
        "222 333 643 864 864 ca8",
    ),
    "sandstone": ("423 633 633 853 da6 ec9", "423 622 943 c63 d95 fb5"),
    "limestone": ("423 853 da6 ec9 ec9 fff", "423 656 a97 fca fca fff", "433 865 ba8 dca edc fff"),
    "granite": ("223 344 555 888 9ab cdf", "323 334 656 778 9ab cdd"),
    "boulder": ("223 555 888 9ab 9ab cdf", "323 656 778 9ab 9ab cdd"),
    "warm-boulder": (
        "423 555 666 888 9ab 9ab",
        "423 656 966 a97 a97 fca",
        "433 654 876 a98 cba edc",
    ),
    "logs": ("423 633 633 853 da6 ec9", "323 423 622 943 c63 d95"),
    "thatch": ("633 853 853 da6 ec9 ec9", "622 943 d95 fb5 fb5 ff8"),
    "old-thatch": ("423 542 542 873 ec9 ec9", "622 943 c63 c63 d95 d95"),
    "hay": ("542 873 873 da6 ec9 ff3", "432 663 663 fb5 ff8 ff8"),
    "stalks": ("542 873 873 da6 ff3 ff3", "432 663 aa4 fb5 ff8 ff8", "532 853 b83 d94 ec7 eda"),
    "plaster": ("555 888 cdf fff fff fff", "656 9ab cdd fff fff fff"),
    "lying-snow": ("888 888 9ab cdf cdf fff", "46b 49e 8df fff fff fff"),
    "timber": ("223 423 633 853 da6 ec9", "323 423 622 943 c63 d95"),
}
