from pathlib import Path

import pytest

from engine.position import Phase

AXE = Path(__file__).parents[4] / "node_modules/axe-core/axe.min.js"
SERIOUS_FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => [each.id, each.nodes.map((node) => node.html)])"""


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run npm ci")
async def test_axe_finds_nothing_serious(duel, visit):
    hand = {0: "foot horse wild"}
    await duel.arrange("0: ohio 9", phase=Phase.REINFORCE, in_hand=7, hands=hand)
    ada = await visit(duel.ada, reduced_motion="reduce")
    await ada.page.evaluate(AXE.read_text("utf-8"))
    for panel in ("Standings", "Regions", "My cards", "Log", "Settings"):
        await ada.press(panel)
        assert await ada.page.evaluate(SERIOUS_FINDINGS) == [], panel
    await ada.press("Close")
    await ada.tap("ohio")
    await ada.tap("indiana")
    await ada.sees("to win a blitz")
    assert await ada.page.evaluate(SERIOUS_FINDINGS) == []
    await ada.press("Blitz")
    await ada.sees("You took Indiana")
    assert await ada.page.evaluate(SERIOUS_FINDINGS) == []
