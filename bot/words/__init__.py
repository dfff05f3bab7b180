"""Every word that people read. To translate the bot, translate this package."""
