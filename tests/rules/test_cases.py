"""The rulebook's worked cases, each a record with the output to expect."""

import json
from pathlib import Path

import pytest

from referee.records import judge_record, write_output
from referee.rules import MalformedError

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()]


def cases(*, malformed):
    return [pytest.param(case, id=case["id"]) for case in CASES if ("error" in case["expect"]) == malformed]


def comparable(output):
    return output | {"rulings": [(each["ruling"], sorted(each["events"])) for each in output["rulings"]]}


@pytest.mark.parametrize("case", cases(malformed=False))
def test_judged(case):
    assert comparable(write_output(judge_record(case["record"]))) == comparable(case["expect"]), case["about"]


@pytest.mark.parametrize("case", cases(malformed=True))
def test_malformed(case):
    with pytest.raises(MalformedError):
        judge_record(case["record"])
