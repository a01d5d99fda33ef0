from . import app

app(prog_name="spacy-sdrt")
