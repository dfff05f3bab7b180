"""Keeps old pictures available until a page has loaded the new ones.

The preview drops a picture as soon as its message changes, which leaves a gap until the page next
polls. `page/pictures.js` is the browser's half.
"""

from collections import deque
from typing import Any

from simcord.preview import Preview
from simcord.preview._pages import _Page

REVISIONS_REMEMBERED = 32
"""A page polls twice a second, so it is seldom more than one or two behind."""
PNG = "image/png"


class SteadyPictures(Preview):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._pictures: deque[dict[tuple[str | None, str], tuple[str, bytes, str]]]
        self._pictures = deque(maxlen=REVISIONS_REMEMBERED)

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        super()._publish(page, reason=reason)
        self._pictures.append(
            {
                (page.id, asset.id): (PNG, self._blobs[asset.digest].data, asset.filename)
                for asset in page.assets.values()
                if asset.digest and asset.contentType == PNG
            }
        )

    def _filter_dependencies(self, page: _Page, payload: dict[str, Any]) -> bool:
        """Removes nothing from an outdated page: its viewer was allowed to see all of it."""
        return False

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **options: Any
    ) -> tuple[str, bytes, str]:
        for pictures in self._pictures:
            if picture := pictures.get((context_id, asset_id)):
                return picture
        return await super()._prepare_asset(context_id, asset_id, **options)
