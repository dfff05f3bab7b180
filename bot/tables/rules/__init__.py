"""What people and time can do at a table. Each function changes a game in memory."""
