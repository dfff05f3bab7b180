// The preview draws a message first and fetches its picture afterwards. Here the old messages stay
// until the new pictures are ready, so that one replaces the other.
{
  const install = installSnapshot;
  // The browser shows a picture without delay only while some element holds it.
  let held = [];
  let lastInstall = Promise.resolve();

  const fetchPictures = async (snapshot) => {
    assets.update({ ...state.snapshot.assets, ...snapshot.assets });
    const pictures = Object.values(snapshot.assets).filter((each) => each.contentType === "image/png");
    held = await Promise.allSettled(
      pictures.map(async ({ id }) => {
        const picture = Object.assign(new Image(), { src: await assets.load(id) });
        await picture.decode();
        return picture;
      }),
    );
  };
  const installWhenReady = async (snapshot, force) => {
    if (state.snapshot && snapshot?.assets) await fetchPictures(snapshot);
    return install(snapshot, force);
  };
  installSnapshot = (snapshot, force) =>
    (lastInstall = lastInstall.catch(() => {}).then(() => installWhenReady(snapshot, force)));
}
