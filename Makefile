# Needs only Python 3.11+ and make. Without uv on the PATH, one is put in .tools.
PYTHON ?= python3
OWN_UV := .tools/bin/uv
UV := $(or $(shell command -v uv 2>/dev/null),$(OWN_UV))
NEEDS_UV := $(filter $(OWN_UV),$(UV))
RUN := "$(UV)" run --locked
NODE_TOOLS := node_modules/.package-lock.json

.PHONY: help demo run doctor activity test lint format catalogues hooks

help: ## List these commands
	@sed -n 's/^\([a-z]*\):.*## /\1	/p' Makefile
	@echo 'Pass options with ARGS, as in: make demo ARGS="--map usa --open"'

demo: $(NEEDS_UV) ## Play in a browser, with no Discord and no token
	@$(RUN) --no-dev --extra demo marchlands demo $(ARGS)

run: $(NEEDS_UV) ## Run the bot on Discord, with the token in .env
	@$(RUN) --no-dev marchlands run $(ARGS)

doctor: $(NEEDS_UV) ## Check the settings, the database, the token and the permissions
	@$(RUN) --no-dev marchlands doctor $(ARGS)

activity: ## Fetch Discord's SDK, to open the touch board inside Discord (needs Node)
	cd activity && npm ci --ignore-scripts --no-audit --no-fund && npm run --silent copy

test: $(NEEDS_UV) ## Run the tests
	$(RUN) pytest -n auto --dist worksteal $(ARGS)

lint: $(NEEDS_UV) $(NODE_TOOLS) ## Check style, types and the layers' imports (needs Node)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	npm run --silent lint

format: $(NEEDS_UV) $(NODE_TOOLS) ## Mend what ruff and Prettier can (needs Node)
	$(RUN) ruff check --fix-only .
	$(RUN) ruff format .
	npm run --silent format

catalogues: $(NEEDS_UV) ## Bring the translations up to date with the source. ARGS=it adds a language
	$(RUN) python -m bot.cli.catalogues $(ARGS)

hooks: $(NEEDS_UV) ## Run the checks before every commit
	$(RUN) pre-commit install

$(NODE_TOOLS): package-lock.json
	@command -v npm >/dev/null || \
		{ echo "make $(MAKECMDGOALS) needs Node 18.18 or later, with npm." >&2; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund

$(OWN_UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Marchlands needs Python 3.11 or later: make $(MAKECMDGOALS) PYTHON=..." >&2; exit 1; }
	@echo "Installing uv in .tools"
	@$(PYTHON) -c "$$FETCH_UV"

# pip knows the machine's mirrors and certificates, but Debian's Python comes without it. Then the
# wheel is fetched from where the lock file says, and checked against its hash.
define FETCH_UV
import hashlib, importlib.util, io, pathlib, platform, subprocess, sys, tomllib, zipfile
from urllib.request import urlopen

lock = tomllib.loads(pathlib.Path("uv.lock").read_text("utf-8"))
[uv] = [each for each in lock["package"] if each["name"] == "uv"]
if importlib.util.find_spec("pip"):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-user", "--upgrade"]
    sys.exit(subprocess.call([*pip, "--target", ".tools", "uv==" + uv["version"]]))

libc = "manylinux" if platform.libc_ver()[0] == "glibc" else "musllinux"
tags = ("macosx" if sys.platform == "darwin" else libc, platform.machine() + ".")
wheels = [each for each in uv["wheels"] if all(tag in each["url"] for tag in tags)]
if not wheels:
    sys.exit("There is no uv for this machine in uv.lock: install uv, then try again.")
try:
    data = urlopen(wheels[0]["url"], timeout=60).read()
except OSError as error:
    sys.exit(f"Could not download uv ({error}): install uv or pip, then try again.")
if wheels[0]["hash"] != "sha256:" + hashlib.sha256(data).hexdigest():
    sys.exit("The download of uv does not match uv.lock: try again.")
program = pathlib.Path("$(OWN_UV)")
program.parent.mkdir(parents=True, exist_ok=True)
program.write_bytes(zipfile.ZipFile(io.BytesIO(data)).read(f"uv-{uv['version']}.data/scripts/uv"))
program.chmod(0o755)
endef
export FETCH_UV
