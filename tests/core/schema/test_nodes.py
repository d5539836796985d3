import pytest

from core.schema import nodes
from core.schema.nodes import parse
from core.schema.problems import FileProblems


def first_problem(text):
    try:
        return parse(text).problems[0]
    except FileProblems as error:
        return error.problems[0]


@pytest.mark.parametrize(
    ("text", "line", "word"),
    [
        ("a:\n\tb: 1", 2, "tab"),
        ("a:\n  b: 1\n\tc: 2", 3, "tab"),
        ("a:\n\xa0\xa0b: 1", 2, "non-breaking"),
        ("a:\xa01\nb: 2", 1, "non-breaking"),
        ("```yaml\na: 1\n```", 1, "Markdown"),
        ("a: 1\nb: 'open\nc: 2\n", 2, "quote"),
        ("a: 1\nb: [1, 2\nc: 2\n", 2, "bracket"),
        ("a: 1\nb: says: run", 2, "colon"),
        ("a: 1\nb\nc: 2", 2, "colon"),
        ("a:\n    b: 1\n  c: 2", 3, "line up"),
        ("a: 1\nb: \x07", 2, "control character"),
        ("a: 1\nb: *bold", 2, "quotes"),
        ("a: &self [*self]", 1, "not complete"),
        ("a: 1\n[b]: 2", 2, "key"),
        ("a: 1\n<<: 2", 2, "merges"),
        ("a: 1\n---\na: 2", 3, "second document"),
    ],
)
def test_a_slip_in_the_yaml_is_named_at_its_line(text, line, word):
    problem = first_problem(text)
    assert problem.line == line and word in problem.message


def test_document_markers_around_one_document_are_accepted():
    document = parse("---\na: 1\n---\n")
    assert document.root.get("a").value == "1" and not document.problems


def test_no_tag_is_ever_run(tmp_path):
    made = tmp_path / "made"
    assert "tag" in first_problem(f"a: !!python/object/apply:os.mkdir ['{made}']").message
    assert not made.exists()


def test_nesting_is_read_to_fifty_levels_and_refused_beyond():
    assert not parse("[" * 50 + "]" * 50).problems
    for depth in (51, 100_000):
        assert "limit of 50" in first_problem("[" * depth + "]" * depth).message


def test_aliases_cannot_nest_past_the_limit():
    text = "- &a0 []\n" + "".join(f"- &a{level + 1} [*a{level}]\n" for level in range(60))
    assert "limit of 50" in first_problem(text).message


def test_aliases_count_as_all_that_they_repeat():
    text = "- &a0 x\n" + "".join(f"- &a{level + 1} [{f'*a{level},' * 10}]\n" for level in range(12))
    assert "1,000,000 nodes" in first_problem(text).message


def test_text_over_twenty_megabytes_is_refused():
    assert "20 MB" in first_problem("a" * (nodes.MOST_BYTES + 1)).message
