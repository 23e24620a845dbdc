import pytest
from django.core.exceptions import ValidationError

from companies.register import Register, Row, Sought
from records.company_names import company_key
from subjects.identifiers import clean_isin, clean_lei

NAMES = {
    "Sørlys A/S": "",
    "Tern Rail Holdings plc": "",
    "Tern Rail Catering Limited": "",
    "Halden KGaA": "",
    "Halden & Co., Inc., Dover, USA": "",
    "Quill Traffic Services Ltd.": "",
    "Marlow Motor Corporation": "",
    "B.K. Lund - Skarv A/S": "DK0000000001",
    "Pellam Group Ltd": "",
    "Brightwater Inc.": "US0000000002",
    "Northern Ferry Lines (NFLX2)": "",
    "NRG4": "",
    "QZ Co., Ltd.": "",
    "QW&E Corporation": "US0000000003",
    "Osk Co., Ltd. Leeds Branch": "",
    "Wren Car Group": "",
}
REGISTER = Register(
    Row(pk, str(pk), name, company_key(name), isin) for pk, (name, isin) in enumerate(NAMES.items())
)


@pytest.mark.parametrize(
    ("sought", "outcome"),
    [
        (Sought("SORLYS"), "Sørlys A/S"),
        (Sought("Bright Water Corporation"), "Brightwater Inc."),
        (Sought("Tern Rail"), "Tern Rail Holdings plc"),
        (Sought("Halden KGaA"), "Halden KGaA"),
        (Sought("Halden Inc"), "Halden & Co., Inc., Dover, USA"),
        (Sought("Aqua", isin="US0000000002"), "Brightwater Inc."),
        (Sought("Southern Light", ("Sørlys",)), "Sørlys A/S"),
        (Sought("Halden & Co"), "Halden & Co., Inc., Dover, USA"),
        (Sought("Wren Cars"), "doubtful"),
        (Sought("Osk"), "absent"),
        (Sought("QW & E"), "QW&E Corporation"),
        (Sought("QWE"), "absent"),
        (Sought("QZ"), "doubtful"),
        (Sought("Halden"), "doubtful"),
        (Sought("Sørlys GmbH"), "doubtful"),
        (Sought("Sørlys", ("Sørlys GmbH",)), "doubtful"),
        (Sought("Brightwater", isin="GB0000000009"), "doubtful"),
        (Sought("Brightwatter"), "doubtful"),
        (Sought("Marlow"), "doubtful"),
        (Sought("Skarv"), "doubtful"),
        (Sought("Pellam"), "doubtful"),
        (Sought("Sørlys Group"), "doubtful"),
        (Sought("Northern Ferry Lines"), "doubtful"),
        (Sought("New River Gas", ("NRG4",)), "doubtful"),
        (Sought("Brightwater Bakeries", ("Brightwater",)), "doubtful"),
        (Sought("Quill"), "absent"),
        (Sought("rlys"), "absent"),
        (Sought("Sørlys Bakeries"), "absent"),
    ],
)
def test_a_company_is_matched_whole_or_not_at_all(sought, outcome):
    found = REGISTER.find(sought)
    assert (found.row.name if found.row else "doubtful" if found.doubts else "absent") == outcome


@pytest.mark.parametrize(
    ("clean", "code"), [(clean_isin, "US0378331005"), (clean_lei, "5493001KJTIIGC8Y1R12")]
)
def test_a_code_is_taken_as_typed_and_any_one_wrong_digit_is_refused(clean, code):
    assert clean(f" {code[:4].lower()} {code[4:]}") == code
    for place in (place for place, char in enumerate(code) if char.isdigit()):
        with pytest.raises(ValidationError, match="check digit"):
            clean(f"{code[:place]}{(int(code[place]) + 1) % 10}{code[place + 1 :]}")
