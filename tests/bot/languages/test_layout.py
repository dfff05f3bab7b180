"""Long words keep clear of their neighbours, on the touch board and in the standings."""

from bot.tables.model.personal import FORGOTTEN
from bot.words import languages
from bot.words.plain import person
from render import words
from render.drawing.lettering import width_of
from render.layers import standings
from tests.bot.languages.speakers import REAL

CLIPPED_HEADERS = """async (languages) => {
  const script = document.querySelector("script[type=module][src]").src;
  const { say, speak } = await import(new URL("words.js", script));
  const [header, clipped] = [document.querySelector("header"), new Set()];
  const set = (selector, text) => (header.querySelector(selector).textContent = text);
  const isClipped = (each) =>
    (each.clientWidth && each.scrollWidth > each.clientWidth) ||
    each.getBoundingClientRect().right > header.getBoundingClientRect().right ||
    each.getBoundingClientRect().bottom > header.getBoundingClientRect().bottom;
  for (const language of languages) {
    await speak(language);
    set("#on-turn bdi", say("your_turn"));
    set("#round", say("round_of", { round: 28, rounds: 30 }));
    await document.fonts.load("700 17px " + getComputedStyle(stage).fontFamily, header.textContent);
    for (const phase of ["claim", "setup", "reinforce", "attack", "occupy", "fortify"]) {
      set("#phase", say(`phase_${phase}`));
      const hours = say("hours_left", { hours: 23, minutes: 58 });
      for (const clock of ["", say("paused"), hours, say("whole_hours_left", { count: 20 })]) {
        set("#clock", clock);
        if ([...header.querySelectorAll("h1, bdi, p")].some(isClipped))
          clipped.add(`${innerWidth}: ${header.innerText.replaceAll("\\n", " ")}`);
      }
    }
  }
  return [...clipped];
}"""


async def test_the_header_holds_any_phase_round_and_clock(web_club, visit):
    await web_club.start(web_club.ada, web_club.bob)
    await web_club.arrange("0: ohio 9")
    page, clipped = (await visit(web_club.ada, reduced_motion="reduce")).page, []
    for width, height in ((400, 800), (360, 740), (800, 400), (1280, 800)):
        await page.set_viewport_size({"width": width, "height": height})
        clipped += await page.evaluate(CLIPPED_HEADERS, ["en", *REAL])
    assert not clipped, "\n".join(clipped)


def test_a_name_and_the_word_for_out_are_whole_and_apart():
    name_ends = standings.NAME_LEFT + standings.OUT_NAME_ROOM
    for language in languages.available():
        with languages.speaking(language):
            out = width_of(str(words.OUT), standings.FIGURE_SIZE)
            name = width_of(person(FORGOTTEN), standings.LEAST_NAME_SIZE)
        assert name_ends < standings.OUT_MIDDLE - out / 2, language
        assert name <= standings.NAME_ROOM, language
