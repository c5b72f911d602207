import pytest

from socroles_core.errors import InputError
from socroles_core.readers.documents import read_documents, southern_women
from socroles_core.readers.io.files import SourceFile
from socroles_core.settings import Reading
from tests.readers.table.helpers import file_of, workbook

ACTORS = "name,aliases\nAna,Annie;Mrs Lind\nBen\n"


def read(files, actors=ACTORS, actors_name="actors.csv", **settings):
    sources = [file_of(content, name) for name, content in files.items()]
    return read_documents(sources, file_of(actors, actors_name), "test", Reading(**settings))


def rows(documents):
    return list(documents.occurrences.itertuples(index=False, name=None))


def test_a_subfolder_is_an_affiliation():
    documents = read(
        {
            "all.zip/club/a.txt": "Ana met Ben. Annie left.",
            "all.zip/club/old/b.txt": "Nobody came.",
            "all.zip/c.txt": "Ben stayed.".encode("utf-16"),
            "all.zip/actors.csv": ACTORS,
            "all.zip/logo.png": b"\x89PNG",
        }
    )
    assert rows(documents) == [
        ("Ana", "club/a.txt", "club", 2),
        ("Ben", "c.txt", "c.txt", 1),
        ("Ben", "club/a.txt", "club", 1),
    ]
    assert documents.affiliation_sizes.to_dict() == {"c.txt": 1, "club": 2}
    assert documents.provenance.skipped == {"file that is not text": 1}


def test_documents_of_one_name_in_two_affiliations_stay_apart():
    documents = read({"texts.csv": "chapter,book,text\n1,A,Ana\n1,A,Ana again\n1,B,Ben\n"})
    assert rows(documents) == [("Ana", "A/1", "A", 2), ("Ben", "B/1", "B", 1)]


def test_without_ids_each_row_is_a_document_whatever_the_order():
    one, other = (
        read({"texts.csv": f"Wort\n{texts}"}, map={"text": "Wort"}) for texts in ("Ana\nBen\nAna", "Ben\nAna\nAna")
    )
    assert one.affiliation_sizes.tolist() == [1, 1, 1]
    assert one.digest == other.digest != read({"texts.csv": "text\nAna\nBen\nBen"}).digest


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("actors.txt", "Ana\n\nBen\n"),
        ("actors.csv", "Name\nBen\nAna\n"),
        ("actors.csv", "Cast\n\nActor;Alias 1;Alias 2\nAna;Annie;\nBen;;\n"),
        ("actors.json", '[{"name": "Ana", "aliases": ["Annie"]}, {"name": "Ben"}]'),
        ("actors.xlsx", workbook(Cast=[["name"], ["Ana"], ["Ben"]])),
    ],
    ids=range(5),
)
def test_actors_come_as_a_list_or_a_table(name, content):
    documents = read({"a.txt": "Ana"}, content, name)
    assert documents.actors == ("Ana", "Ben")
    assert "1 actor is named in no document" in documents.provenance.notes[0].text


@pytest.mark.parametrize(
    ("files", "actors", "cause"),
    [
        ({"a.txt": "Ana"}, "name,aliases\nAna,Kid\nBen,Kid\n", 'row 3: "Kid" names both Ana and Ben'),
        ({"a.txt": "Ana"}, "", "lists no actors"),
        ({"a.txt": "Ana"}, "Ana,Annie\nBen,Benny\n", "no header"),
        ({"a.txt": "ana"}, ACTORS, "None of the actors"),
        ({"a.pdf": "%PDF"}, ACTORS, "holds no texts"),
        ({"a.csv": "x,y\n1,2\n"}, ACTORS, "--map text=COLUMN"),
    ],
)
def test_faults_are_refused_with_their_cause(files, actors, cause):
    with pytest.raises(InputError, match=cause):
        read(files, actors)


def test_southern_women_has_its_published_size_and_credit():
    women = southern_women()
    assert (len(women.actors), len(women.affiliation_sizes), women.occurrences["count"].sum()) == (18, 14, 89)
    assert "Deep South" in women.provenance.notes[0].text


def test_a_novel_gives_its_chapters_and_actors(shared):
    texts, actors = (
        SourceFile.on_disk(shared / "data/documents" / name) for name in ("les-miserables.csv", "characters.csv")
    )
    documents = read_documents([texts], actors, "novel", Reading())
    assert (documents.affiliation_sizes.sum(), documents.occurrences["case"].nunique()) == (365, 48)
