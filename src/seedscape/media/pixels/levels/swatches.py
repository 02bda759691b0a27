"""The ramps that pixel artists give each kind of ground, from ink to light.

A small palette seldom has a colour near the land's own, and its nearest is often of the wrong kind,
as peach is for sand. So each role has a few ways of being painted, and takes the one that a palette
can best match. A step repeats where ground should be calm.
"""

SWATCHES = {
    "lush": ("463 396 396 6b3 9e5 9e5", "155 296 2b7 9d6 cd7 cd7", "243 363 473 594 7b5 9c6"),
    "olive": ("343 463 463 894 da6 da6", "432 663 663 aa4 cd7 cd7"),
    "straw": ("542 873 873 894 da6 ec9", "432 663 663 aa4 cd7 fb5"),
    "sand": ("853 da6 da6 ec9 eda eda", "c63 d95 d95 fb5 fb5 fca", "964 ca6 db7 ec8 fea ffc"),
    "path": ("633 853 b85 da6 ec9 ec9", "656 966 966 a97 bb9 bb9"),
    "sandy-path": ("633 853 b85 da6 ec9 ec9", "943 c63 c63 d95 fb5 fb5"),
    "soil": ("423 423 423 633 853 853", "323 622 622 943 c63 c63"),
    "mud": ("343 542 542 873 894 da6", "323 432 432 663 aa4 a97"),
    "gravel": ("555 666 888 9ab cdf cdf", "656 778 778 9ab cdd cdd"),
    "tundra": ("555 888 894 9ab cdf cdf", "354 586 586 9a8 bb9 bb9"),
    "snow": ("9ab cdf cdf fff fff fff", "778 9ab cdd fff fff fff"),
    "packed-snow": ("888 9ab 9ab cdf fff fff", "656 966 966 a97 cdd fff"),
    "water": ("337 56d 56d 69f 6cd cdf", "447 46b 46b 49e 8df 8df"),
    "deep-water": ("337 337 56d 56d 69f 69f", "335 447 46b 46b 49e 49e"),
    "marsh-water": ("223 337 337 368 396 6cd", "056 056 056 089 0ba 8fe"),
    "deep-marsh-water": ("223 337 337 368 396 396", "333 333 056 056 089 089"),
    "earth": ("223 423 633 853 853 da6", "323 423 656 966 a97 fca"),
    "sandstone": ("423 633 633 853 da6 ec9", "423 622 943 c63 d95 fb5"),
    "granite": ("223 344 555 888 9ab cdf", "323 334 656 778 9ab cdd"),
    "boulder": ("223 555 666 888 9ab cdf", "323 656 778 9ab 9ab cdd"),
    "warm-boulder": ("423 633 853 da6 ec9 ec9", "423 656 966 a97 a97 fca"),
    "logs": ("423 633 633 853 da6 ec9", "323 423 622 943 c63 d95"),
    "thatch": ("633 853 853 da6 ec9 ec9", "622 943 d95 fb5 fb5 ff8"),
    "hay": ("542 873 873 da6 ec9 ff3", "432 663 663 fb5 ff8 ff8"),
    "plaster": ("555 888 cdf fff fff fff", "656 9ab cdd fff fff fff"),
    "lying-snow": ("888 888 9ab cdf cdf fff", "778 778 9ab 9ab fff fff"),
    "timber": ("223 423 633 853 da6 ec9", "323 622 943 c63 d95 d95"),
}
