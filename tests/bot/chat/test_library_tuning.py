import asyncio
import io
from types import SimpleNamespace

import aiohttp
import discord
from aiohttp import web

from bot.chat import library_tuning
from bot.chat.messages.light_views import Layout, Row


async def test_an_upload_arrives_whole_after_a_single_write():
    picture, writes, received = bytes(range(256)) * 1000, [], {}

    async def receive(request):
        form = await request.post()
        received.update(text=form["text"], file=form["file"].file.read())
        received.update(name=form["file"].filename)
        return web.Response()

    async def note_write(_session, _context, sent):
        writes.append(sent.chunk)

    app, trace = web.Application(), aiohttp.TraceConfig()
    app.router.add_post("/", receive)
    trace.on_request_chunk_sent.append(note_write)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    library_tuning.apply()
    form = discord.http.aiohttp.FormData(quote_fields=False)
    form.add_field(name="text", value="Zürich")
    form.add_field("file", io.BytesIO(picture), 'a"\nb.png', "application/octet-stream")

    async with aiohttp.ClientSession(trace_configs=[trace]) as session:
        await session.post("http://{}:{}/".format(*runner.addresses[0]), data=form)
    await runner.cleanup()

    assert received == {"text": "Zürich", "file": picture, "name": "a%22%0Ab.png"}
    assert len(list(filter(None, writes))) == 1


def test_components_are_parsed_once_and_only_when_read(monkeypatch):
    library_tuning.apply()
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


async def test_a_light_layout_is_sent_as_the_usual_one_is():
    def items(row):
        buttons = [discord.ui.Button(label=each, custom_id=each) for each in "ab"]
        return [discord.ui.TextDisplay("Hello", id=7), row(buttons)]

    usual, light = discord.ui.LayoutView(), Layout(items(Row))
    for item in items(lambda buttons: discord.ui.ActionRow(*buttons)):
        usual.add_item(item)

    assert light.to_components() == usual.to_components()
    assert light.has_components_v2()


async def test_idle_rate_limits_are_swept_out_but_not_for_every_new_channel():
    library_tuning.apply()
    http, sizes = discord.http.HTTPClient(asyncio.get_running_loop()), []
    for channel in range(2 * library_tuning.BUCKETS_BETWEEN_SWEEPS):
        limit = http.get_ratelimit(str(channel))
        if channel >= library_tuning.BUCKETS_BETWEEN_SWEEPS:
            limit._last_request -= 3600
        sizes.append(len(http._buckets))
    assert sizes[-2:] == [511, 257]
