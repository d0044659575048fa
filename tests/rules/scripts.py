"""Short games for tests, one move to a string: `"ann play 5S 6S pile=1 stands"`."""

from referee.records import judge_record, write_output

NAMES = ["ann", "bo", "cia"]


def move(text):
    if isinstance(text, dict):
        return text
    words = text.split()
    written = {"by": words.pop(0)} if words[0] in NAMES else {}
    written["do"] = words.pop(0)
    if "stands" in words:
        written["stands"] = bool(words.pop())
    for key, _, value in (word.partition("=") for word in words if "=" in word):
        written[key] = int(value) if key == "pile" else value
    return written | {"cards": " ".join(word for word in words if "=" not in word)}


def resync(**position):
    return {"do": "resync", "position": position}


def judged(game, position, moves, options, seats=2):
    """The judge's output, with each ruling as one string: its code, then its events in order of name."""
    record = {"game": game, "players": NAMES[:seats], "options": options, "position": position}
    output = write_output(judge_record(record | {"moves": list(map(move, moves))}))
    return output | {
        "rulings": [" ".join([each["ruling"], *sorted(each["events"])]) for each in output["rulings"]]
    }
