import nbformat
from nbclient import NotebookClient

CELLS = [
    "import spacy_sdrt\nnlp = spacy_sdrt.load()",
    "spacy_sdrt.render(nlp('Thanks for the <b>fix</b>. You are an idiot.'))",
    "spacy_sdrt.audit(nlp, ['Women are kind.', 'Women are idiots.'], [0, 1])",
]


def test_a_kernel_shows_pictures_and_reports_inline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # The kernel's sockets are files here.
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    client = NotebookClient(notebook, kernel_name="python3")
    client.create_kernel_manager().transport = "ipc"
    client.execute(cleanup_kc=True)
    picture, report = (cell.outputs[-1] for cell in notebook.cells[1:])
    assert "idiot" in picture.data["text/html"] and "&lt;" in picture.data["text/html"]
    assert "<iframe" in report.data["text/html"] and "women" in report.data["text/html"]
