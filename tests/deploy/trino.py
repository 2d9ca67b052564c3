"""Trino, which is Athena's engine, on loopback, with a Glue table's files in a folder."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from servers import free_port, running, wait_for

HTTP = build_opener(ProxyHandler({}))


def query(url: str, sql: str) -> list[list[Any]]:
    headers = {"X-Trino-User": "test", "X-Trino-Catalog": "hive", "X-Trino-Schema": "game"}
    request, rows = Request(f"{url}/v1/statement", sql.encode(), headers), []
    while True:
        with HTTP.open(request, timeout=120) as reply:
            page = json.load(reply)
        assert "error" not in page, f"{page['error']['message']} in {sql}"
        rows += page.get("data", [])
        if "nextUri" not in page:
            return rows
        request = Request(page["nextUri"], headers=headers)
        time.sleep(0.02)


@contextmanager
def trino(prefix: Path, folder: Path, table: Any, files: Path) -> Iterator[str]:
    """`prefix` has conda-forge's trino-server, and `table` is as Glue describes it."""
    port, log = free_port(), folder / "trino.log"
    url = f"http://127.0.0.1:{port}"
    # With only the one plugin, it starts in seconds.
    (folder / "plugin").mkdir(parents=True)
    (folder / "plugin/hive").symlink_to(prefix / "opt/trino-server/plugin/hive")
    settings = {
        "jvm.config": "-Xmx3G -XX:TieredStopAtLevel=1 -Djdk.attach.allowAttachSelf=true",
        "node.properties": "node.environment=test node.id=one node.bind-ip=127.0.0.1 "
        "node.internal-address=127.0.0.1",
        "config.properties": f"coordinator=true http-server.http.port={port} discovery.uri={url} "
        f"plugin.dir={folder}/plugin",
        "catalog/hive.properties": "connector.name=hive hive.metastore=file "
        f"hive.metastore.catalog.dir=file://{folder}/metastore",
    }
    (folder / "etc/catalog").mkdir(parents=True)
    for name, words in settings.items():
        (folder / "etc" / name).write_text("\n".join(words.split()))
    launcher = ["python3", prefix / "opt/trino-server/bin/launcher.py", "run"]
    launcher += ["--etc-dir", folder / "etc", "--data-dir", folder / "data"]
    env = os.environ | {"PATH": f"{prefix}/bin:{os.environ['PATH']}"}
    with running(launcher, log, env=env):
        wait_for("Trino", lambda: "SERVER STARTED" in log.read_text(), 600)
        create(url, table, files)
        wait_for("Trino's node", lambda: can_scan(url, table["Name"]))
        yield url


def can_scan(url: str, table: str) -> bool:
    """A server that has started takes statements before its node has announced itself."""
    try:
        return bool(query(url, f"SELECT count(*) FROM {table}"))
    except AssertionError as error:
        if "No nodes available" not in str(error):
            raise
        return False


def create(url: str, table: Any, files: Path) -> None:
    storage, keys = table["StorageDescriptor"], table["PartitionKeys"]
    columns = [f"{it['Name']} {it['Type']}" for it in storage["Columns"] + keys]
    serde = storage["SerdeInfo"]["Parameters"]
    options = [
        f"external_location = 'file://{files}'",
        f"partitioned_by = ARRAY{[it['Name'] for it in keys]}",
        "format = 'TEXTFILE'",
        f"textfile_field_separator = '{serde['field.delim']}'",
        f"null_format = '{serde['serialization.null.format']}'",
        f"skip_header_line_count = {table['Parameters']['skip.header.line.count']}",
    ]
    declared = ", ".join(columns).replace(" string", " varchar")
    query(url, "CREATE SCHEMA hive.game")
    query(url, f"CREATE TABLE {table['Name']} ({declared}) WITH ({', '.join(options)})")
    query(url, f"CALL system.sync_partition_metadata('game', '{table['Name']}', 'ADD')")
