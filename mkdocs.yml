# `make site` gathers the pages into build/manual, and builds them into build/site.
site_name: crokistats
docs_dir: build/manual
site_dir: build/site
use_directory_urls: false  # so that the site opens from a folder too
theme:
  name: mkdocs
  highlightjs: false  # it would come from the network
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - README.md
  - Using it:
      - docs/guide.md
      - docs/phone.md
      - docs/pictures.md
      - docs/review.md
      - docs/camera.md
      - docs/sheets.md
      - docs/fitting.md
      - docs/matches.md
      - docs/board.md
      - docs/report.md
      - docs/notebooks.md
      - docs/studies.md
  - Looking things up:
      - docs/reference.md
      - docs/files.md
      - docs/glossary.md
  - Trusting it:
      - docs/model.md
      - docs/film.md
      - docs/hole.md
      - docs/rounds.md
      - docs/validation.md
      - docs/benchmarks.md
      - docs/speed.md
  - Changing it:
      - docs/architecture.md
      - docs/development.md
