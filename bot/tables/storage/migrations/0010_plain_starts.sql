-- Servers that have played keep the start that they know, until /config says otherwise.
INSERT INTO servers
SELECT guild_id, '{"start": "plain"}'
FROM (SELECT guild_id FROM games UNION SELECT guild_id FROM results)
WHERE true
ON CONFLICT (guild_id) DO UPDATE SET defaults_json = json_set(defaults_json, '$.start', 'plain');
