# Build the site with `python -m scripts.manual`, which first gathers its sources in build/manual.
site_name: dwevo
site_description: The 29 six-sided dice with expected value one
docs_dir: build/manual
site_dir: site
strict: true
use_directory_urls: false  # Links to pictures and to the page then work as they do in a clone.

theme:
  name: readthedocs
  highlightjs: false  # It would be fetched from another host.
  navigation_depth: 3

validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn

markdown_extensions:
  - md_in_html
  - tables
  - toc:
      permalink: true
  - pymdownx.highlight:
      noclasses: true
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: numpy
            docstring_section_style: list
            docstring_options:
              warn_missing_types: false
              warn_unknown_params: false
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_overloads: false
            show_root_heading: true
            show_root_full_path: false
            show_signature_annotations: true
            show_source: false

nav:
  - dwevo: README.md
  - 日本語: docs/README.ja.md
  - Play: docs/index.html
  - Using the catalogue and odds:
      - docs/catalogue.md
      - docs/own-dice.md
      - docs/enumeration.md
      - docs/odds.md
      - docs/notation.md
      - docs/recipes.md
      - docs/pictures.md
      - docs/depending.md
      - docs/commands.md
      - docs/api.md
  - Playing and making:
      - docs/games.md
      - docs/own-game.md
      - docs/page.md
      - docs/solving.md
      - docs/analysis.md
      - docs/puzzles.md
      - docs/making.md
  - How it works:
      - docs/methods.md
      - docs/page-inside.md
      - docs/performance.md
      - docs/code.md
      - docs/releasing.md
      - CHANGELOG.md
