"""`lexcat serve` under Annif's own client and specification."""

import json
import subprocess

import jsonschema
import pytest
import requests
import yaml
from annif_client import AnnifClient


@pytest.fixture
def api(lab, data):
    """Serves `subjects`, which has a vocabulary, and `areas`, which has none."""
    for name, source in [
        ("subjects", f"{data}/annif/documents.tsv --vocabulary {data}/annif/yso-archaeology.ttl"),
        ("areas", f"{data}/rechtspraak/xml"),
    ]:
        lab.run(f"lexcat-ingest {source} -o corpus.bin; lexcat-vectorize corpus.bin -o counts.bin")
        lab.run(f"lexcat-train counts.bin -o {name}.bin")
    command = ["lexcat", "serve", "--model", "subjects.bin", "--model", "areas.bin", "--port", "0"]
    options = {"cwd": lab.folder, "env": lab.environment, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as server:
        yield server.stderr.readline().split()[-1]
        server.terminate()
        assert server.stderr.read() == ""


def as_predicted(results):
    return [(result["label"], result["score"]) for result in results]


def test_the_client_gets_what_predict_gives(lab, data, api):
    client = AnnifClient(api_base=api)
    assert [project["project_id"] for project in client.projects] == ["subjects", "areas"]
    assert client.get_project("areas")["language"] == "nl"
    texts = [path.read_text() for path in sorted(data.glob("annif/fulltext/**/*.txt"))]
    texts += ["Rautakauden kalmistot & linnavuoret: 100% + ää de"]
    # With a word that each model knows.
    texts = [f"{text} rechtbank" for text in texts]
    (lab.folder / "new.jsonl").write_text("\n".join(json.dumps({"text": it}) for it in texts))
    documents = [{"text": text, "document_id": str(at)} for at, text in enumerate(texts)]

    for project in ["subjects", "areas"]:
        predict = f"lexcat-predict --model {project}.bin new.jsonl"
        lines = lab.rows(f"{predict} --top 10")
        fewer = lab.rows(f"{predict} --top 3 --min-score 0.2")
        batch = client.suggest_batch(project, documents, limit=3, threshold=0.2)
        assert [reply["document_id"] for reply in batch] == [it["document_id"] for it in documents]
        for text, line, few, reply in zip(texts, lines, fewer, batch, strict=True):
            results = client.suggest(project, text)
            assert as_predicted(results) == list(line["scores"].items())
            assert [it["uri"] for it in results] == line.get("score_ids", list(line["scores"]))
            assert as_predicted(reply["results"]) == list(few["scores"].items())[:3]

    swedish = "--top 10 --set ingest.vocabulary_language=sv"
    line = lab.rows(f"lexcat-predict --model subjects.bin new.jsonl {swedish}")[0]
    reply = requests.post(f"{api}projects/subjects/suggest", {"text": texts[0], "language": "sv"})
    assert as_predicted(reply.json()["results"]) == list(line["scores"].items())
    with pytest.raises(ValueError, match="Project 'none' not found"):
        client.suggest("none", "text")


def as_json_schema(node):
    """OpenAPI 3.0 has its own ways to allow null and to exclude a maximum."""
    if isinstance(node, list):
        return [as_json_schema(item) for item in node]
    if not isinstance(node, dict):
        return node
    schema = {str(key): as_json_schema(value) for key, value in node.items()}
    if schema.get("nullable") and "type" in schema:
        schema["type"] = [schema["type"], "null"]
    return schema


def test_replies_follow_the_specification(data, api):
    specification = as_json_schema(yaml.safe_load((data / "annif/openapi.yaml").read_text()))
    one = {"text": "rautakausi"}
    suggest, batch = "/projects/{project_id}/suggest", "/projects/{project_id}/suggest-batch"
    cases = [
        ("/", {}, 200),
        ("/vocabs", {}, 200),
        ("/projects", {}, 200),
        ("/projects/{project_id}", {}, 200),
        (suggest, {"data": {**one, "metadata_title": "x", "limit": 2**31 - 1}}, 200),
        (suggest, {"data": {"text": ""}}, 200),
        (suggest, {"data": {"limit": 1}}, 400),
        *((suggest, {"data": {**one, "limit": it}}, 400) for it in [-1, 1.5, "x", 2**31]),
        *((suggest, {"data": {**one, "threshold": it}}, 400) for it in [-0.1, 1.1, "nan"]),
        (suggest, {"data": {**one, "language": "xx"}}, 400),
        (batch, {"json": {"documents": [one] * 32}, "params": {"limit": 0}}, 200),
        (batch, {"json": {"documents": [{**one, "document_id": "a"}]}}, 200),
        (batch, {"json": {"documents": []}}, 200),
        (batch, {"json": {"documents": [one] * 33}}, 400),
        (batch, {"json": {"documents": [{}]}}, 400),
        (batch, {"json": {"documents": [{**one, "metadata": {"a": 1}}]}}, 400),
        (batch, {"json": {"documents": [one]}, "params": {"threshold": 2}}, 400),
        ("/projects/{project_id}/learn", {"json": []}, 403),
        ("/detect-language", {"json": {**one, "languages": ["fi"]}}, 400),
    ]
    assert {path for path, _, _ in cases} == set(specification["paths"])
    for path, request, status in cases:
        ((method, operation),) = specification["paths"][path].items()
        unknown = [("none", 404)] if "project_id" in path else []
        for project, expected in [("subjects", status), ("areas", status), *unknown]:
            reply = requests.request(method, api + path[1:].format(project_id=project), **request)
            assert reply.status_code == expected, (path, request)
            described = operation["responses"][str(expected)]
            if "$ref" in described:
                name = described["$ref"].split("/")[-1]
                described = specification["components"]["responses"][name]
            schema = described["content"][reply.headers["Content-Type"]]["schema"]
            jsonschema.Draft4Validator({**specification, **schema}).validate(reply.json())

    address = api + "projects/areas/suggest"
    assert requests.get(address).json()["status"] == 405
    assert requests.post(address, json=one).json()["status"] == 415
    assert requests.post(address, {"text": "x" * (17 << 20)}).json()["status"] == 413
