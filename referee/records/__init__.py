"""Game records as JSON (docs/records.md): reading, judging and writing. Players are named in seat order.

>>> from referee.rules import parse_cards, speed
>>> write_move("speed", speed.Play(by=1, cards=parse_cards("th"), pile=0), ["Ann", "Bo"])
{'by': 'Bo', 'do': 'play', 'cards': '10H', 'pile': 1}
>>> write_summary(speed.start(speed.Options()), ["Ann", "Bo"])["left"]
[20, 20]
"""

from referee.records.files import MAX_FILE_BYTES, load_record, record_lines
from referee.records.notation import read_move, write_layout, write_move
from referee.records.output import write_event, write_output, write_ruling, write_summary
from referee.records.record import JudgedRecord, judge_record, read_players

__all__ = [
    "MAX_FILE_BYTES",
    "JudgedRecord",
    "judge_record",
    "load_record",
    "read_move",
    "read_players",
    "record_lines",
    "write_event",
    "write_layout",
    "write_move",
    "write_output",
    "write_ruling",
    "write_summary",
]
