"""The site that the tests hold to its budgets, and that the benchmark times."""

LARGEST_TOWN = {
    "kind": "site",
    "biome": "temperate",
    "land": {"form": "coast", "shore": "cove", "size": 560},
    "towns": [{"houses": 200, "walled": True, "goods": ["wine", "timber", "salt", "cod"]}],
}
