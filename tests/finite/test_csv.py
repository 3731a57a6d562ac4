"""CSV files as people save them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.finite.dimension.csv_table import read_table
from pacproof.runtime.errors import InputError

CLEAN = "0,0,0,1\n0,1,0,0\n1,1,1,0\n"
CONCEPTS = (0b0010, 0b0111, 0b1000)


@pytest.fixture
def read(tmp_path):
    def read(text, header=None):
        path = tmp_path / "ma classe é.csv"
        path.write_bytes(text.encode())
        return read_table(path, header)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN + CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n\n" + CLEAN.replace("\n", "\n\n") + ",,,\n",
        CLEAN.replace(",", ";"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " "),
        CLEAN.replace(",", " ,\u00a0"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("0", "FALSE").replace("1", "True"),
        CLEAN.replace("0", '"0"').replace("1", '"1"'),
        CLEAN.replace("0", "0.0").replace("1", "1.000000e+00"),
        CLEAN.replace(",", ";").replace("1", "1,0"),
        "a,b,c,d\n" + CLEAN,
        "0,1,2,3\n" + CLEAN,
        "1,2,3,4\n" + CLEAN,
        "00,01,10,11\n" + CLEAN,
        "My class\n" + CLEAN,
        "My class,,,\n,,,\nSaved in May, 2024\na,b,c,d\n" + CLEAN,
        "One, two, three; and more\na;b;c;d\n" + CLEAN.replace(",", ";"),
        "# a,b,c,d\n" + CLEAN,
        ",0,1,2,3\n0,0,0,0,1\n1,0,1,0,0\n2,1,1,1,0\n",
        "h,a,b,c,d\nh1,0,0,0,1\nh2,0,1,0,0\nh3,1,1,1,0\n",
        "h1,0,0,0,1\nh2,0,1,0,0\nh3,1,1,1,0\n",
        CLEAN.replace("0", "-1"),
        "a,b,c,d\n" + CLEAN.replace("1", "+1").replace("0", "-1"),
        CLEAN.replace("0", "F").replace("1", "T"),
        "a,b,c,d\n" + CLEAN.replace("0", "N").replace("1", "Y"),
        "x,y,n,t\n" + CLEAN,
        'a,b,c,d\n"1",0,0,0,1\n"2",0,1,0,0\n"3",1,1,1,0\n',
        '"a" "b" "c" "d"\n"1" 0 0 0 1\n"2" 0 1 0 0\n"3" 1 1 1 0\n',
        '"","V1","V2","V3","V4"\n"1",0,0,0,1\n"2",0,1,0,0\n"3",1,1,1,0\n',
        "h,a,b,c,d\n1,0,0,0,1\n2,0,1,0,0\n3,1,1,1,0\n",
        "concept,a,b,c,d\n# 1,0,0,0,1\n# 2,0,1,0,0\nh3,1,1,1,0\n",
        "# 1,1,1,1\n" + CLEAN,
        "a,b,name,c,d,note\n0,0,h1,0,1,ok\n0,1,h2,0,0,ok\n1,1,h3,1,0,ok\n",
        ",,,,\n,a,b,c,d\n,0,0,0,1\n,0,1,0,0\n,1,1,1,0\n",
    ],
)
def test_each_form_gives_the_clean_result(read, text):
    table = read(text)
    assert (len(table.points), table.concepts) == (4, CONCEPTS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1\n1\n0,0\n", "row 2, column 2: this row has 1 cell, but row 1 has 2"),
        ("a,b\n\n0,1\n1,0,1\n", "row 4, column 3"),
        ("a,b\n0,1,1\n", "row 2, column 3"),
        ("0,1\n1,2\n", "row 2, column 2: '2' is not 0 or 1"),
        ("0,1\n1,0\n2,1\n", "row 3, column 1"),
        ("0,1,x\n1,0,1\n", "row 1, column 3"),
        ("0,0,2\n1,0,1\n", "row 1, column 3: .* add --header"),
        ("-1,-1\n1,0\n", "row 2, column 2: the table has both 0 and -1"),
        ("0,1\n0,0\n1,0\n1,1\n", "ambiguous: it may be a concept, or the header that pandas writes"),
        ("name,a\n# h1,0\nh2,1\n", "row 2, column 1: this is ambiguous: it may be a comment"),
        ("a,b\nx,y\n0,1\n", "row 2, column 1"),
        ("a,b\nx,1\n", "row 2, column 1"),
        ("0,,1\n", "row 1, column 2: an empty cell"),
        ("a,b\n0,ja\n1,nein\n1,ja\n", "row 2, column 2"),
        ("a,b\n", "no concepts"),
        ("", "no concepts"),
        ("0," * 2001, "limit of 2,000"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(read, text, message):
    with pytest.raises(InputError, match=message) as caught:
        read(text)
    assert caught.value.span.file.endswith(".csv")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_excels_encodings(tmp_path, encoding):
    (path := tmp_path / "a.csv").write_bytes("Hypothèse;ä;b\r\nhä;0;0\r\nh2;0;1\r\n".encode(encoding))
    table = read_table(path)
    assert (table.points, table.concepts) == (("ä", "b"), (0b00, 0b10))


@pytest.mark.parametrize(
    ("text", "concepts"),
    [
        ("0,1,2\n1,0,1\n", (0b101,)),
        (",0,1\n0,0,0\n1,1,1\n", (0b00, 0b11)),
        ("0,1\nTrue,False\nTrue,True\n", (0b01, 0b11)),
        ("0,1\n-1,-1\n1,1\n", (0b00, 0b11)),
        ("0,1\n0,0\n1,1\n", (0b00, 0b10, 0b11)),  # the dimension is 1 either way
    ],
)
def test_the_header_that_pandas_writes(read, text, concepts):
    assert read(text).concepts == concepts


def test_the_header_can_be_stated(read):
    assert read("0,1\n1,1\n", header=True).points == ("0", "1")
    with pytest.raises(InputError, match="'a' is not 0 or 1"):
        read("a,b\n1,1\n", header=False)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.text('01,,;\t\n\n "a2#\0', max_size=25), st.sampled_from([None, True, False]))
def test_any_text_is_a_table_or_an_input_error(tmp_path_factory, text, header):
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    path.write_text(text)
    with suppress(InputError):
        table = read_table(path, header)
        assert table.points and max(table.concepts) < 2 ** len(table.points)
