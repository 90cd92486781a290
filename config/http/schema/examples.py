"""Bodies that work as they stand, for trying the API from its interactive page."""

GUESTS = [{"guest": "Ada"}, {"guest": "Bo"}, {"guest": "Cy"}]

#: By operation: each body under its title.
EXAMPLES: dict[str, dict[str, object]] = {
    "createPlayer": {"Ada": {"name": "Ada"}},
    "createMatch": {
        "Threes": {"variant": "threes", "seats": GUESTS[:2]},
        "Three Man": {"variant": "three-man", "seats": GUESTS},
        "Against a bot": {"variant": "threes", "seats": [GUESTS[0], {"bot": "steady"}]},
        "With an open seat": {"variant": "threes", "seats": [GUESTS[0], {"open": True}]},
    },
    "createTournament": {
        "A mixer": {"name": "Tonight", "variant": "threes", "format": "mixer", "table_size": 4}
    },
    "roll": {"The server's dice": {}, "Real dice": {"faces": [3, 5, 1, 6, 2]}},
    "keep": {"By position": {"positions": [0]}, "By face": {"faces": [3]}},
}
