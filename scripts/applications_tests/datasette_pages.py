"""Datasette's source release lacks the fixtures that most of its tests need, so these ask for its pages."""

import asyncio
import sqlite3

import httpx
import pytest
from click.testing import CliRunner
from datasette.app import Datasette
from datasette.cli import cli

PAGES = [
    "/",
    "/.json",
    "/shop",
    "/shop?sql=select+*+from+items",
    "/shop/items",
    "/shop/items?_facet=maker&_sort=name&price__gt=1",
    "/shop/items.json?_shape=array",
    "/shop/items.csv?_stream=on",
    "/shop/items/1",
    "/shop.db",
    "/-/versions",
    "/-/plugins.json",
    "/-/settings",
    "/-/static/app.css",
]


@pytest.fixture
def database(tmp_path):
    connection = sqlite3.connect(tmp_path / "shop.db")
    connection.executescript("""
        create table makers (id integer primary key, name text);
        create table items (id integer primary key, name text, price real, maker integer references makers(id));
        insert into makers values (1, 'Acme');
        insert into items values (1, 'https://example.com/anvil', 9.5, 1), (2, 'rope', 2, 1);
    """)
    connection.close()
    return str(tmp_path / "shop.db")


def test_commands(database, tmp_path):
    metadata = tmp_path / "metadata.yml"
    metadata.write_text("title: The shop\n")
    for words in (["inspect", database], ["plugins", "--all"], [database, "-m", str(metadata), "--get", "/"]):
        assert CliRunner().invoke(cli, words).exit_code == 0, words


def test_pages_and_signing_in(database):
    async def browse():
        site = Datasette([], immutables=[database])
        await site.invoke_startup()
        transport = httpx.ASGITransport(site.app())
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            for page in PAGES:
                assert (await client.get(page)).status_code == 200, page
            assert (await client.get("/nothing")).status_code == 404
            assert (await client.get(f"/-/auth-token?token={site._root_token}")).status_code == 302
            await client.get("/-/logout")
            form = {"csrftoken": client.cookies["ds_csrftoken"]}
            assert (await client.post("/-/logout", data=form)).status_code == 302

    asyncio.run(browse())
