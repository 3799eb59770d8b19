"""Runs `jitai serve` for a test, and reads what a report file holds."""

import csv
import http.client
import json
import re
import subprocess
import tempfile
import time
from urllib.parse import parse_qs, urlencode, urlsplit

from conftest import PROGRAM


class Server:
    """As a context manager it stops the program by a signal, and demands a clean end."""

    def __init__(self, folder, *arguments, **options):
        self.errors = tempfile.TemporaryFile()  # noqa: SIM115
        command = [PROGRAM, "serve", "--port", "0", *arguments]
        self.process = subprocess.Popen(
            command if options else [*command, "--no-browser"],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            **options,
        )
        self.address = self.process.stdout.readline().decode().strip()
        self.port = urlsplit(self.address).port
        (self.key,) = parse_qs(urlsplit(self.address).query)["key"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        killed = self.process.poll() is not None
        self.process.terminate()
        self.process.communicate()
        with self.errors:
            self.errors.seek(0)
            said = self.errors.read().decode()
        assert "Sanitizer" not in said and "runtime error:" not in said, said
        assert killed or self.process.returncode == 0, said

    def request(self, method, path, body=b"", **headers):
        """The status and the content. A header that is None is left out."""
        given = {"Jitai-Key": self.key} | {k.replace("_", "-"): v for k, v in headers.items()}
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        try:
            connection.request(method, path, body, {k: v for k, v in given.items() if v})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def call(self, route, **values):
        _, content = self.request("POST", f"/api/{route}", urlencode(values, doseq=True))
        return json.loads(content)

    def upload(self, name, content):
        _, reply = self.request("POST", f"/api/upload?{urlencode({'name': name})}", content)
        return json.loads(reply)["file"]

    def wait_for_mining(self):
        while (job := self.call("progress"))["running"]:
            time.sleep(0.02)
        return job


def write_rows(path, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def table_of(answer, name):
    return next(table["rows"] for table in answer["tables"] if table["name"] == name)


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


class Snapshot:
    """`text` is the data of a report file, without the page's own code."""

    def __init__(self, path):
        self.html = path.read_text()
        pattern = r'<script type="application/json" id="snapshot">(.*?)</script>'
        self.data = json.loads(re.search(pattern, self.html)[1])
        self.text = json.dumps(self.data, ensure_ascii=False)

    def answer(self, **question):
        (found,) = (e["answer"] for e in self.data["answers"] if dict(e["question"]) == question)
        return found

    def table(self, name, **question):
        return table_of(self.answer(**question), name)
