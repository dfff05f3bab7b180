-- Servers that have played keep their games in English, until /config says otherwise.
INSERT INTO servers
SELECT guild_id, '{"language": "en"}'
FROM (SELECT guild_id FROM games UNION SELECT guild_id FROM results)
WHERE true
ON CONFLICT (guild_id) DO UPDATE SET defaults_json = json_set(defaults_json, '$.language', 'en');
