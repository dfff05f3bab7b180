import io
from types import SimpleNamespace

import aiohttp
import discord
from aiohttp import web

from bot.chat.library_tuning import SingleWriteConnector, parse_components_on_first_use


async def test_an_upload_arrives_whole_after_a_single_write():
    picture, writes, received = bytes(range(256)) * 1000, [], {}

    async def receive(request):
        form = await request.post()
        received.update(text=form["text"], file=form["file"].file.read())
        return web.Response()

    async def note_write(_session, _context, sent):
        writes.append(sent.chunk)

    app, trace = web.Application(), aiohttp.TraceConfig()
    app.router.add_post("/", receive)
    trace.on_request_chunk_sent.append(note_write)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    form = aiohttp.FormData({"text": "Zürich"})
    form.add_field("file", io.BytesIO(picture), filename="board.png")

    connector = SingleWriteConnector()
    async with aiohttp.ClientSession(connector=connector, trace_configs=[trace]) as session:
        await session.post("http://{}:{}/".format(*runner.addresses[0]), data=form)
    await runner.cleanup()

    assert received == {"text": "Zürich", "file": picture}
    assert len(list(filter(None, writes))) == 1


def test_components_are_parsed_once_and_only_when_read(monkeypatch):
    parse_components_on_first_use()
    parsed, parse = [], discord.message._component_factory
    monkeypatch.setattr(
        discord.message, "_component_factory", lambda data: parsed.append(data) or parse(data)
    )
    data = {"id": "1", "type": 0, "content": "", "components": [{"type": 10, "content": "Hello"}]}

    message = discord.Message(state=None, channel=SimpleNamespace(guild=None), data=data)

    assert parsed == []
    assert [each.content for each in message.components] == ["Hello"]
    assert message.components is message.components
    assert len(parsed) == 1
