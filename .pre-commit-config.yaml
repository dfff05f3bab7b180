# `make hooks` installs these. They go through make, which finds uv and the locked tools.
repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff, mypy and import-linter
        entry: make --silent lint
        language: system
        files: \.py$|^pyproject\.toml$|^uv\.lock$
        pass_filenames: false
