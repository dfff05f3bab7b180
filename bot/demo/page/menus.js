// As in Discord, a menu shows the pick that the bot last sent. The preview would keep what it
// once showed in that place of the message.
{
  const install = installSnapshot;
  installSnapshot = (snapshot, force) => {
    const isNew = snapshot?.publishedRevision > state.observedRevision;
    if (isNew && !state.dropdown && !state.modalHandle) selections.reset();
    return install(snapshot, force);
  };
}
