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
  - For a player:
      - docs/guide.md
      - docs/phone.md
      - docs/pictures.md
      - docs/camera.md
      - docs/review.md
      - docs/playbook.md
  - For a coach:
      - docs/coaching.md
      - docs/sheets.md
      - docs/fitting.md
      - docs/report.md
      - docs/matches.md
      - docs/board.md
  - For an analyst:
      - docs/analysis.md
      - docs/rounds.md
      - docs/studies.md
      - docs/reference.md
      - docs/functions.md
      - docs/files.md
      - docs/glossary.md
  - Trusting it:
      - docs/accuracy.md
      - docs/speed.md
      - docs/model.md
      - docs/players.md
  - Changing it:
      - docs/architecture.md
      - docs/development.md
      - CHANGELOG.md
