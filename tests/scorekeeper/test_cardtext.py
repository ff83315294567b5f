import pytest

from sushigo.i18n import LANGUAGES, speaking
from sushigo.rules import InputError
from sushigo.rules.cards import CARDS
from sushigo.scorekeeper.cardtext import read_cards
from sushigo.scorekeeper.vocabulary import NICKNAMES, id_of


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_is_known_by_its_name_alone_counted_and_in_a_list(language):
    with speaking(language):
        names = {card.id: str(card.name) for card in CARDS.values()}
    for id, name in names.items():
        assert read_cards(name.upper()) == [id]
        assert read_cards(f"2x {name}") == read_cards(f"{name} x2") == [id, id]
    assert read_cards(", ".join(names.values())) == list(names)


def test_no_nickname_hides_another_card():
    assert [name for id, names in NICKNAMES.items() for name in names if id_of(name) != id] == []


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Squid Nigiri; nigiri egg | SALMON", "squid egg salmon"),
        ("dumplings", "dumpling"),
        ("two gyozas and one Pudding", "dumpling dumpling pudding"),
        ("dos púdines, un té y palillos", "pudding pudding tea chopsticks"),
        ("2 tempura 1 sashimi", "tempura tempura sashimi"),
        ("tempura 2 sashimi 1", "tempura tempura sashimi"),
        ("egg 1 tofu 2 eel 1 miso 2", "egg tofu tofu eel miso miso"),
        ("tempura x2 sashimi", "tempura tempura sashimi"),
        ("sashimi 2× tempura", "sashimi tempura tempura"),
        ("tempura (2), egg: 1, 0 squid", "tempura tempura egg"),
        ("2xmaki3, maki2x2, Maki-1", "maki3 maki3 maki2 maki2 maki1"),
        ("maki (2 icons), maki de 3 rollos, double maki", "maki2 maki3 maki2"),
        ("7 iconos de maki", "maki=7"),
        ("egg, maki=7, 2x tofu", "egg maki=7 tofu tofu"),
        ("egg, 2x squid on wasabi", "egg wasabi squid wasabi squid"),
        ("wasabi con salmón", "wasabi salmon"),
        ("squid + wasabi", "squid wasabi"),
        ("special order (tofu), copia de huevo", "special-order:tofu special-order:egg"),
        ("special-order:egg special-order:maki2", "special-order:egg special-order:maki2"),
        ("Special order: copy of eel", "special-order:eel"),
        ("special order (2)", "special-order special-order"),
        ("ice_cream\nsoy sauce\tpineapple & orange", "ice-cream soy fruit-op"),
        ("['egg', 'squid']", "egg squid"),
        ("２ｘ\u00a0ｅｇｇ\u200b.", "egg egg"),
        ("—", ""),
        ("Nada", ""),
    ],
)
def test_cards_as_people_write_them(text, cards):
    assert read_cards(text) == cards.split()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("maki 2", "could be 2 cards or 2 icons; write 'maki2'"),
        ("2 maki rolls", "could be 2 cards or 2 icons"),
        ("maki (3)", "could be 3 cards or 3 icons"),
        ("maki: 7", "write '7 maki icons'"),
        ("uramaki 4", "write 'uramaki4'"),
        ("2x maki", "which maki"),
        ("nigiri", "one of egg, salmon, squid"),
        ("3 onigiri", "which onigiri"),
        ("uramaki 7 icons", "no card has 7 rolls"),
        ("tempura 2 sashimi", "not clear what '2' counts"),
        ("egg, 3", "not clear what '3' counts"),
        ("1,5 tempura", "not clear"),
        ("2.5 tempura", "'2.5' is not a number of cards"),
        ("-2 tempura", "'-2' is not a number of cards"),
        ("sashmi", "did you mean 'sashimi'"),
        ("ice creem", "did you mean 'ice.cream'"),
        ("egg 🍣", "unknown card '🍣'"),
        ("t", "unknown card 't'"),
        ("tempura on wasabi", "only a nigiri"),
        ("special order egg", "say what the special order copied"),
        ("copy of", "missing at the end"),
        ("9999999999999x egg", "more than 200 cards"),
        ("150x egg, 150x egg", "more than 200 cards"),
        pytest.param("egg " * 2000, "more than 5000 characters", id="long"),
    ],
)
def test_what_is_unclear_is_refused_with_advice(text, message):
    with pytest.raises(InputError, match=message):
        read_cards(text)
