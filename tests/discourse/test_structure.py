import pytest

from spacy_sdrt import right_frontier
from spacy_sdrt.discourse.complex_units import ComplexUnit, complex_units
from spacy_sdrt.discourse.relations import RELATIONS, Relation

# 0 The trip went well.  1 We ate at the harbour.  2 We had soup.  3 Then we had fish.
# 4 Afterwards we saw a play.  5 It was long.
TRIP = [
    Relation(0, 1, "Elaboration"),
    Relation(1, 2, "Elaboration"),
    Relation(2, 3, "Narration"),
    Relation(1, 4, "Narration"),
    Relation(4, 5, "Comment"),
]


def test_each_of_the_seventeen_relations_has_one_kind():
    links = [Relation(0, 1, label) for label in set(RELATIONS)]
    assert len(links) == 17
    assert all(link.coordinating != link.subordinating for link in links)


def test_the_frontier_at_each_point():
    frontiers = [right_frontier(TRIP, upto) for upto in range(6)]
    assert frontiers == [[0], [1, 0], [2, 1, 0], [3, 1, 0], [4, 0], [5, 4, 0]]
    with pytest.raises(ValueError, match="upto is -1"):
        right_frontier(TRIP, -1)


def test_a_clause_that_waits_for_its_link_closes_nothing():
    links = [Relation(1, 2, "Conditional"), Relation(0, 2, "Elaboration")]
    assert [right_frontier(links, upto) for upto in (1, 2)] == [[1, 0], [2, 0]]


def test_a_source_after_its_quotation_leaves_the_quotation_open():
    assert right_frontier([Relation(1, 0, "Attribution")], 1) == [1, 0]


def test_coordinated_segments_form_nested_complex_units():
    assert complex_units(TRIP) == [
        ComplexUnit((1, 4), 1, 6, 0, "Elaboration"),
        ComplexUnit((2, 3), 2, 4, 1, "Elaboration"),
    ]
    assert complex_units([Relation(0, 1, "Contrast")]) == [ComplexUnit((0, 1), 0, 2, None, None)]
    assert complex_units([]) == []
