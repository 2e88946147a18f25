"""No command loses a user's file or good records, or advises an option that it lacks."""

import gzip
import json

import pytest
from typer.main import get_command

import padan
from padan.cli import paths
from padan.cli.main import app

WORDS = "buku\nbukunya\nteh\ntehnya\n"
CLUSTER = '{"pairs": [["buku", "bukunya"], ["teh", "tehnya"]]}\n'
PDF = b"%PDF-1.7\n\xe2\xe3\xcf\xd3\n\0\0\x01\x02"

# Each command with the file under test in the place of `FILE`.
LINES = [
    *(f"{name} FILE" for name in "clusters analogies features grids paradigms summary".split()),
    *(f"{name} FILE --model sieve" for name in "resolve quotes rewrite entities".split()),
    *(f"{name} saved.jsonl FILE" for name in "project generate map".split()),
    *(f"{name} FILE --text teh" for name in "project generate map".split()),
    "compare FILE words.txt",
    "solve --batch FILE",
    "inflect FILE words.txt",
    "score FILE words.txt",
    "convert FILE",
    "train FILE",
    "resolve words.txt --model FILE",
]


@pytest.fixture(autouse=True)
def folder(write, tmp_path, monkeypatch):
    write("words.txt", WORDS)
    write("saved.jsonl", CLUSTER)
    monkeypatch.chdir(tmp_path)


def test_these_are_all_the_commands():
    assert {line.split()[0] for line in LINES} == get_command(app).commands.keys() - {"serve"}


@pytest.mark.parametrize("line", LINES)
def test_no_command_writes_over_its_input(line, run, write, tmp_path):
    source = write("own/a.txt", WORDS)
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    for given, output in [(source, "own/../own/a.txt"), ("soft", source), ("own", "hard")]:
        with pytest.raises(padan.InputError, match="it is also an input"):
            run(*line.replace("FILE", str(given)).split(), "-o", output)
    assert source.read_text() == WORDS


def test_a_read_only_output_is_left(run, write):
    output = write("out.jsonl", "earlier")
    output.chmod(0o444)
    with pytest.raises(padan.InputError, match="read-only"):
        run("clusters", "words.txt", "-o", output)
    with pytest.raises(padan.InputError, match="read-only"):
        padan.write_documents([], output)
    assert output.read_text() == "earlier"


def test_training_keeps_its_base(stored, write):
    base = write("own.json.gz", (stored / "ranker-1.json.gz").read_bytes())
    with pytest.raises(padan.InputError, match="also the model to build on"):
        padan.train([], base, base=base)


def test_an_output_is_compressed_by_its_extension(run, tmp_path):
    run("clusters", "words.txt", "-o", "a.tsv.gz")
    expected = run("clusters", "words.txt", "--format", "tsv")
    assert gzip.decompress((tmp_path / "a.tsv.gz").read_bytes()).decode() == expected


def test_a_draft_with_a_name_is_cleared_up_too(run, monkeypatch, tmp_path):
    monkeypatch.setattr("padan.runtime.output._OPEN_FILES", tmp_path / "nowhere")
    with pytest.raises(padan.InputError, match="no such file"):
        run("clusters", "missing.txt", "-o", "a.jsonl")
    run("clusters", "words.txt", "-o", "b.jsonl")
    assert {path.name for path in tmp_path.iterdir()} == {"words.txt", "saved.jsonl", "b.jsonl"}
    assert len(padan.read_clusters("b.jsonl")) == 2


@pytest.mark.parametrize(
    "command",
    ["clusters", "analogies", "features", "grids", "summary", "generate saved.jsonl"],
)
def test_keep_going_loses_no_good_string(command, run, write, caplog):
    good = ["buku", "bukunya", "kopi", "kopinya", "susu"]
    rows = [f"{number},{word}" for number, word in enumerate(good)]
    rows[1:1] = ['7,"Halo," kata Budi.', '8,"tanpa akhir', "9", "10," + "x" * 30]
    write("mixed/a.pdf", PDF)
    write("mixed/b.csv", "id,kata\n1,lain\n")
    write("mixed/c.csv", "\n".join(["id,text", *rows]))
    expected = run(*command.split(), write("good.txt", "\n".join(good)))
    options = ["--keep-going", "--max-length", 20]
    assert run(*command.split(), "missing.txt", "mixed", *options, status=2) == expected != ""
    assert "Broken records skipped: 7." in caplog.text
    assert "c.csv, line 6: The string that starts 'xxx" in caplog.text


def test_a_skipped_line_keeps_its_place_in_a_projection(run, write):
    lines = write("a.txt", "teh\n" + "x" * 30 + "\ntehnya\n")
    output = run("project", "saved.jsonl", lines, "--keep-going", "--max-length", 20, status=2)
    assert [json.loads(line)["text"] for line in output.splitlines()] == ["teh", "", "tehnya"]


@pytest.mark.parametrize("command", ["resolve", "rewrite"])
def test_keep_going_loses_no_good_document(command, run, write):
    records = [
        {"id": "long", "text": "Sari tiba. " * 9},
        {"id": "broken", "text": "Halo", "speakers": [{"span": [0, 99], "name": "Sari"}]},
        {"id": "good", "text": "Sari tiba."},
    ]
    files = [write("a.pdf", PDF), write("b.json", json.dumps(records))]
    output = run(command, *files, "--model", "sieve", "--keep-going", "--max-length", 50, status=2)
    assert json.loads(output)["id"] == "good"


FAULTY = {
    "a.pdf": PDF,
    "legacy.txt": "Où est le café fermé à midi ?\n".encode("cp1252"),
    "empty.txt": "",
    "long.txt": "\t".join(["x" * 100_001] * 3),
    "counts.txt": "".join(f"kata{'a' * number} {number}\n" for number in range(12)),
    "prose.txt": "Sari tiba di rumah pada sore hari.\n",
    "other.csv": "id,kata\n1,buku\n",
    "other.jsonl": '{"kata": "buku"}\n',
    "marked.txt": "{M1 Sari} tiba.\n",
    "units.jsonl": CLUSTER + '{"pairs": [["a", "a b"], ["c", "c b"]], "unit": "word"}\n',
    "model.safetensors": b'\x09\0\0\0\0\0\0\0{"a": 1} ',
}


@pytest.mark.parametrize("line", LINES)
def test_messages_name_only_the_commands_own_options(line, run, write, caplog):
    """The fixture `run` checks each message, here and in every other test."""
    messages = []
    for name, content in FAULTY.items():
        # These would work on a long text, and only take time.
        if name == "long.txt" and ("--model" in line or line.startswith(("score", "train"))):
            continue
        write(name, content)
        try:
            run(*line.replace("FILE", name).split(), "-o", "out")
        except padan.InputError as error:
            messages.append(str(error))
    assert any("--" in message for message in [*messages, *caplog.messages])


@pytest.mark.parametrize("command", ["features", "grids", "summary", "compare words.txt"])
def test_a_limit_can_be_raised_as_its_message_says(command, run, write):
    numbers = write("a.txt", "\n".join(map(str, range(100, 130))))
    with pytest.raises(padan.InputError, match="raise --max-group"):
        run(*command.split(), numbers, "--max-group", 3)
    assert run(*command.split(), numbers, "--max-group", 1000)


def test_on_windows_only_paths_are_expanded(run, write, monkeypatch):
    monkeypatch.setattr(paths, "_SHELL_EXPANDS", False)
    write("teh!", "")
    assert run("clusters", "w*.txt") == run("clusters", "words.txt") != ""
    assert run("solve", "buku", "bukunya", "teh?", "--top", 1, "--format", "txt") == "teh?nya\n"
    with pytest.raises(padan.InputError, match="no such file"):
        run("clusters", "none*.txt")


def test_given_mentions_need_mentions(caplog):
    with pytest.raises(padan.InputError, match="No mentions are given"):
        padan.resolve("Sari tiba.", given_mentions=True)
    with pytest.raises(padan.InputError, match="No mentions are given"):
        padan.resolve_many(["Sari tiba."], given_mentions=True)
    padan.resolve(padan.Document("Sari tiba.", "a"), model="sieve", given_mentions=True)
    assert "'a' gives no mentions" in caplog.text
