from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.timeline.inventions.checks import Said, invention_in, mistranslation_in

DAY = date(2011, 1, 15)
EVIDENCE = [
    Said(
        "Al menos 38 personas resultaron heridas el 15 de enero en Bengasi, cuando el ejército "
        "libio disparó contra los manifestantes, dijo Fathi Terbil.",
        "es",
        date(2011, 1, 16),
    ),
    Said("Le gouvernement français n'a pas condamné les tirs, selon l'ONU.", "fr", DAY),
]
TRUE = "At least 38 people were wounded on 15 January in Benghazi when the Libyan army fired on protesters."  # noqa: E501


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("", "", ""),
        ("15 January", "Saturday", ""),
        (" on 15 January", ", Terbil said,", ""),
        (TRUE, "France did not condemn the shooting, the UN said.", ""),
        ("15 January", "16 January", "a date that the evidence lacks: 16 January"),
        ("15 January", "15 June", "a date"),
        ("15 January", "15 January 2012", "a date"),
        ("15 January", "Sunday", "a date"),
        ("on 15 January", "yesterday", "a date"),
        ("Libyan", "Liberian", "a name that the evidence lacks: Liberian"),
        ("Benghazi", "Tripoli", "Tripoli"),
        ("the Libyan army", "NATO", "NATO"),
        ("the Libyan army", "Gaddafi's army", "Gaddafi"),
        ("At least", "Assad said at least", "Assad"),
        ("At least", "Saleh said at least", "Saleh"),
        ("38", "83", "a figure that the evidence lacks"),
        ("38", "forty", "a figure that the evidence lacks"),
        ("At least 38", "Up to 38", "how exact"),
        ("At least 38", "38", "how exact"),
        ("wounded", "killed", "another thing of a figure"),
        ("fired on", "killed", "has someone killed"),
        ("fired on", "wounded", "has someone wounded"),
        ("fired", "did not fire", "a negation that the evidence lacks"),
        (TRUE, "France condemned the shooting, the UN said.", "drops a negation"),
        (TRUE, "Sorry, as an assistant I can only summarise neutral documents.", "says things"),
        (TRUE, EVIDENCE[0].text, "is not in English"),
        ("protesters", "protesters, see example.com", "a link"),
    ],
)
def test_what_the_evidence_lacks_is_caught_across_languages(old, new, found):
    fault = invention_in(Said(TRUE.replace(old, new), "en", DAY), EVIDENCE)
    assert found in fault
    assert bool(found) == bool(fault), fault


def test_a_translation_may_leave_nothing_out():
    original = EVIDENCE[0]._replace(day=None)
    whole = TRUE.replace("protesters.", "protesters, Fathi Terbil said.")
    assert mistranslation_in(Said(whole, "en"), original, []) == ""
    shorter = Said(whole.replace(" on 15 January", ""), "en")
    assert mistranslation_in(shorter, original, []) == "leaves out part of the original"


@given(st.integers(2, 10**6), st.integers(2, 10**6))
def test_a_toll_passes_only_if_it_is_the_one_reported(reported, written):
    evidence = [Said(f"La policía detuvo a {reported} estudiantes.", "es")]
    line = Said(f"Police arrested {written:,} students.", "en")
    assert bool(invention_in(line, evidence)) == (reported != written)
