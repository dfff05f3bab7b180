# `make hooks` installs these. They go through make, which finds uv and the locked tools.
repos:
  - repo: local
    hooks:
      - id: lint
        name: make lint
        entry: make --silent lint
        language: system
        files: \.py$|^bot/web/page/|^pyproject\.toml$|^uv\.lock$
        pass_filenames: false
