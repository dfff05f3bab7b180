// Copies the SDK's ES modules, which need no bundler, to where the bot serves them from.

import { cpSync, rmSync, statSync } from "node:fs";

const source = "node_modules/@discord/embedded-app-sdk";
const target = "../bot/web/sdk";

rmSync(target, { recursive: true, force: true });
cpSync(`${source}/output`, target, {
  recursive: true,
  filter: (path) => path.endsWith(".mjs") || statSync(path).isDirectory(),
});
cpSync(`${source}/LICENSE.md`, `${target}/LICENSE.md`);
console.log("Discord's SDK is in bot/web/sdk. Restart the bot to serve it.");
