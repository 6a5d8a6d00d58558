import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.domain.timeline.figures import Bound, Figure
from tlsdesk.text.figures import figures_in

TOLLS = [
    ("en", "Snipers killed at least 46 people and wounded 200.", "at least 46 killed; 200 wounded"),
    ("en", "46 killed, 200 wounded in Sarvela", "46 killed; 200 wounded"),
    ("en", "More than fifty died, and dozens were hurt.", "more than 50 killed; vague 20 wounded"),
    ("en", "The death toll rose to 1,250 on 18 March 2011.", "1250 killed"),
    ("en", "Two hundred and sixty-four people were arrested.", "264 arrested"),
    ("en", "Police killed 12 people protesting the arrest of a lawyer.", "12 killed"),
    ("en", "The fire killed 30 people, including five children.", "30 killed"),
    ("en", "A 46-year-old man was killed 20 km from the port.", ""),
    ("en", "He was killed on March 18.", ""),
    ("en", "He was killed in 2011.", ""),
    ("en", "She died at 10:30.", ""),
    ("en", "Deaths rose 40 per cent.", ""),
    ("en", "A $20 million fund for the dead.", ""),
    ("en", "The F-16 killed him.", ""),
    ("en", "More than 200 people have been killed since January.", ""),
    ("es", "Deja 52 muertos y más de un centenar de heridos.", "52 killed; more than 100 wounded"),
    ("es", "Murieron cuarenta y seis personas.", "46 killed"),
    ("es", "Hubo unos 1.500 detenidos y veintitrés muertos.", "about 1500 arrested; 23 killed"),
    ("es", "Una treintena de personas resultaron heridas.", "about 30 wounded"),
    ("es", "El 18 de marzo murió el alcalde.", ""),
    ("fr", "Quatre-vingt-douze morts et 1 200 blessés.", "92 killed; 1200 wounded"),
    ("fr", "Plus d'une centaine de personnes ont été tuées.", "more than 100 killed"),
    ("fr", "Dix pour cent des blessés sont partis.", ""),
    ("it", "Almeno quarantasei morti e duemila feriti.", "at least 46 killed; 2000 wounded"),
    ("de", "Mehr als sechsundvierzig Menschen wurden getötet.", "more than 46 killed"),
    ("pt", "Pelo menos duzentos e dez mortos.", "at least 210 killed"),
    ("ru", "Погибли 46 человек, более ста ранены.", "46 killed; more than 100 wounded"),
    ("ar", "مقتل ٤٦ شخصا وإصابة أكثر من مئة", "46 killed; more than 100 wounded"),
    ("zh", "袭击造成至少四十六人死亡，200人受伤。", "at least 46 killed; 200 wounded"),
    ("fi", "Iskussa kuoli 46 ihmistä.", ""),
]  # fmt: skip


@pytest.mark.parametrize(("lang", "sentence", "expected"), TOLLS)
def test_tolls_are_read(lang, sentence, expected):
    found = [f for f in figures_in(sentence, lang) if f.toll]
    assert "; ".join(f"{f.bound} {f.value:g} {f.toll}".strip() for f in found) == expected


def test_a_figure_points_at_its_words_with_their_bound():
    sentence = "Hubo ma\u0301s de 2,5 millones de votos."
    [figure] = figures_in(sentence, "es")
    assert (sentence[figure.start : figure.end], figure.value) == (
        "ma\u0301s de 2,5 millones",
        2.5e6,
    )


@given(st.integers(2, 10**9), st.sampled_from([",", ".", " ", "\u202f"]))
def test_digits_are_read_however_they_are_grouped(number, mark):
    [figure] = figures_in(f"In all {number:,} died.".replace(",", mark), "en")
    assert (figure.value, figure.toll) == (number, "killed")


@given(
    st.lists(st.sampled_from(" ".join(row[1] for row in TOLLS).split()) | st.text(max_size=4)),
    st.sampled_from(sorted({row[0] for row in TOLLS})),
)
def test_any_text_gives_figures_within_it(parts, lang):
    text = " ".join(parts)
    assert all(0 <= f.start < f.end <= len(text) for f in figures_in(text, lang))


def test_which_figures_can_both_be_right():
    def figure(value, bound=Bound.EXACT):
        return Figure(value, bound, None, 0, 0)

    assert figure(52).agrees_with(figure(50, Bound.MORE))
    assert not figure(46).agrees_with(figure(50, Bound.MORE))
    assert not figure(46, Bound.LEAST).agrees_with(figure(52))
    assert not figure(46).rules_out(figure(52))
    assert figure(46, Bound.LEAST).rules_out(figure(500))
